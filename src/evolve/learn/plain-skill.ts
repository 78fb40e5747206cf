import { isChineseProse } from "../../base/chinese.js";
import { brief, oneLine } from "../../base/text.js";
import { STOP_WORDS } from "../../load/keywords/everyday-words.js";
import type { WrittenSkill } from "../generate/new-skill.js";
import { sentence } from "../generate/wording.js";
import { keyPhrases } from "../synonyms/key-phrases.js";
import { type Command, textOf } from "./commands.js";
import { type Change, opening } from "./lead.js";
import { messages } from "./messages.js";
import { type Job, requestOf } from "./routines.js";
import { scriptOf, type Template, templateOf } from "./template.js";

/** Without a model, a job is known only if the common commands are most of it. */
const COMMON_SHARE = 0.6;
const MOST_EDITS = 3;
const NAME_WORDS = 4;

/** Whether the commands alone show what the jobs were. */
export function isKnownByCommands(jobs: readonly Job[], steps: readonly Command[][]): boolean {
  const work = steps.filter(([latest]) => latest!.role === "work");
  // One short command needs no skill.
  const isEnough = work.length > 1 || (work.length === 1 && (steps.length > 2 || work[0]![0]!.words.length > 6));
  const isMost = ({ commands, edits }: Job): boolean =>
    steps.length >= COMMON_SHARE * commands.length && edits <= MOST_EDITS;
  const canRun = (run: Command): boolean => run.isWhole && !textOf(run).includes("[redacted]");
  return isEnough && jobs.every(isMost) && steps.flat().every(canRun);
}

/** A skill that says to run what these jobs ran. */
export function plainSkill(shown: readonly Job[], steps: readonly Command[][], count: number): Change {
  const template = templateOf(steps);
  const isAll = shown.every(({ commands, edits }) => edits === 0 && commands.length === steps.length);
  const isInOrder = shown.every(({ commands }, at) => steps.every((runs, step) => commands[step] === runs[at]));
  const requests = shown.map(requestOf);
  const heads = [...new Set(steps.flatMap(([latest]) => (latest!.role === "work" ? latest!.head : [])))];
  const hasScript = template.isExact && isAll && isInOrder && steps.length > 1;
  return {
    why: messages.routine({ count }),
    quotes: requests.map((request) => opening(request)),
    skill: write(requests, heads, template, hasScript),
  };
}

function write(
  requests: readonly string[],
  heads: readonly string[],
  template: Template,
  hasScript: boolean,
): WrittenSkill {
  const request = generalRequest(requests, template);
  const say: Say = (english, chinese) => (isChineseProse(request) ? chinese : english);
  const use = say(` Use for such requests; it runs ${heads.join(", ")}.`, `用于这类请求，会执行 ${heads.join("、")}。`);
  return {
    name: nameFor(request, heads, template),
    description: sentence(request) + use,
    whenToUse: say(`The user asks for something like: ${request}`, `用户提出类似这样的请求：${request}`),
    steps: stepsOf(template, hasScript, say),
    errorRules: [],
    synonyms: keyPhrases(requests, [], 3).filter((phrase) => request.toLowerCase().includes(phrase)),
    scripts: hasScript ? [{ name: "run.sh", content: scriptOf(template) }] : [],
  };
}

/** Picks the wording in the skill's language. */
type Say = (english: string, chinese: string) => string;

const code = (text: string): string => (text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``);

function stepsOf({ lines, inputs, isExact }: Template, hasScript: boolean, say: Say): string[] {
  const steps: string[] = [];
  const given = [...inputs].map(([name, value]) => `${name} (${say("such as", "例如")} ${code(value)})`).join(", ");
  if (given)
    steps.push(say(`Take these from the request, or ask: ${given}.`, `从请求中取得以下输入，缺少就询问：${given}。`));
  if (!isExact) steps.push(say("Adapt the values in the commands below to the request.", "按请求调整下列命令中的值。"));
  if (hasScript) {
    const call = code(["bash scripts/run.sh", ...inputs.keys()].join(" "));
    const first = say(
      `From the project's folder, run this skill's ${call}. It runs:`,
      `在项目目录下执行本技能的 ${call}，它依次执行：`,
    );
    steps.push([first, ...lines.map((line) => `- ${code(line)}`)].join("\n"));
  } else steps.push(...lines.map((line) => `${say("Run", "执行")} ${code(line)}`));
  return [...steps, say("Check the output, and tell the user the result.", "检查输出，并把结果告诉用户。")];
}

/** The request's first English words or, with too few, those of a subcommand, a script, or a file that it works on. */
function nameFor(request: string, heads: readonly string[], { lines }: Template): string {
  const wordsIn = (text: string): string[] =>
    (
      text
        .replace(/[A-Z_]{3,}|\.\w{2,3}\b/g, " ")
        .toLowerCase()
        .match(/[a-z][a-z\d]+/g) ?? []
    ).filter((word) => !STOP_WORDS.has(word));
  const file = lines
    .join(" ")
    .match(/[\w${}-]+\.[a-z]{2,4}\b/g)
    ?.at(-1);
  const sources = [
    wordsIn(request).length > 1 && request,
    heads.findLast((head) => head.includes(" ")),
    file,
    heads.at(-1),
  ];
  const words = sources.map((text) => wordsIn(text || "")).find(({ length }) => length > 0);
  return words?.slice(0, NAME_WORDS).join("-") ?? "routine";
}

/** The latest request, with the inputs' names for their values, and without other numbers of its own. */
function generalRequest([latest, ...others]: readonly string[], { inputs }: Template): string {
  const names = new Map([...inputs].map(([name, value]) => [value.toLowerCase(), name]));
  const general = latest!.replace(/\d[\d.-]*\d|[a-z\d]+(?:[_-][a-z]+)*/gi, (word) => {
    const isOwnNumber = /^\d/.test(word) && !others.some((other) => other.includes(word));
    return names.get(word.toLowerCase()) ?? (isOwnNumber ? "N" : word);
  });
  return brief(oneLine(general).replace(/[<>]/g, ""), 160);
}
