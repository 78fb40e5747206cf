import { EXCERPT } from "../../hosts/turn-events.js";
import { isShellCall } from "../../records/outline.js";
import type { Action, Task } from "../../records/task.js";

/** One command of a shell call. */
export interface Command {
  /** As typed, with their quotation marks. */
  readonly words: readonly string[];
  /** The program and its subcommands, such as `gh release create`. */
  readonly head: string;
  /** A `look` changes nothing. A `chore` is what any agent does unasked, such as testing or committing. */
  readonly role: "look" | "chore" | "work";
  /** False for a block, a here-document, or the rest of a call that was too long to record. It cannot be run again. */
  readonly isWhole: boolean;
}

const EDITOR = /edit|write|patch|replace/i;
const WORD = /(?:"(?:\\.|[^"\\])*(?:"|$)|'[^']*(?:'|$)|\\.|[^\s"'\\;])+|[;\n]/gs;
const OPENS_BLOCK = /^(?:for|while|until|if|case)$|^[({]/;
const TRIMS_OUTPUT = /(?: 2>(?:&1|\/dev\/null))?(?: \| (?:head|tail)(?: -n)?(?: -?\d+)?)?$/;
const SUBCOMMAND = /^[a-z][a-z:_-]*$/;
const RUNS_FILE = /^(?:python[\d.]*|node|bun|deno|tsx|ruby|bash|sh|run)$/;

const LOOK =
  /^(?:ls|cat|head|tail|grep|rg|find|fd|wc|pwd|which|echo|printf|sleep|tree|stat|file|diff|du|ps|lsof|sed|awk|sort|test|true|date|env|nl|git (?:status|diff|log|show|branch|remote|rev-parse|ls-files|blame|grep))(?: |$)/;
const CHORE =
  /^(?:cd|mkdir|rm|rmdir|mv|cp|touch|chmod|kill|pkill|export|source|gofmt|git (?!tag|cherry-pick|bisect|archive|submodule)\S+|gh (?:pr|issue|run|repo|auth) \S+)(?: |$)|^(?:make|python[\d.]*|node|bun|for|while|until|if|case)(?:$| \w+ in$)|(?:^| )(?:tests?|lint|build|typecheck|type-check|check|verify|validate|fmt|format|vet|clippy|install|i|ci|add|dev|start|tidy|pytest|vitest|jest|tsc|eslint|prettier|biome|ruff|mypy)(?:[ :]|$)/;

export const isEdit = ({ name }: Action): boolean => EDITOR.test(name) && !/todo|stdin/i.test(name);
export const textOf = ({ words }: Pick<Command, "words">): string => words.join(" ");

/** A call's commands, with paths in the task's folder made relative. */
export function commandsIn(action: Action, { project }: Pick<Task, "project">): Command[] {
  if (!isShellCall(action)) return [];
  const typed = action.input!.replace(/^(?:\/\w+)*\/?(?:ba|z)?sh -l?c (['"]?)(.*)\1$/s, "$2").trim();
  const line = project && project.length > 1 ? relativeTo(project, typed) : typed;
  const lists: string[][] = [[]];
  let isBlock = false;
  for (const word of line.replaceAll("\\\n", " ").match(WORD) ?? []) {
    isBlock ||= word.includes("<<") || (lists.at(-1)!.length === 0 && OPENS_BLOCK.test(word));
    if (!isBlock && ["&&", ";", "\n"].includes(word)) lists.push([]);
    else lists.at(-1)!.push(word);
  }
  return lists.flatMap((all, at) => {
    const words: string[] = all.join(" ").replace(TRIMS_OUTPUT, "").match(WORD) ?? [];
    if (words.length === 0 || words[0]!.startsWith("#")) return [];
    const head = headOf(words);
    const isWhole =
      !action.input!.includes(" … ") && (at < lists.length - 1 || !(isBlock || action.input!.length === EXCERPT));
    return { words, head, isWhole, role: roleOf(head, words) };
  });
}

function relativeTo(folder: string, line: string): string {
  const [first, ...rest] = line.split(folder);
  const relative = (after: string): string =>
    /^\/[^\s"']/.test(after) ? `.${after}` : /^[\w.-]/.test(after) ? folder + after : `.${after.replace(/^\//, "")}`;
  return first + rest.map(relative).join("");
}

function headOf(all: readonly string[]): string {
  const [program = "", ...words] = textOf({ words: all })
    .replace(/^(?:(?:\w+=\S*|sudo|time|timeout \S+) )+/, "")
    .replace(/^git -C \S+/, "git")
    .replace(/ (?:-m|(?:--filter|--workspace|--cwd)[ =]\S+)(?= )/, "")
    .split(" ");
  const head = [program.replace(/^.*\//, "")];
  for (const word of words.slice(0, head[0] === "git" ? 1 : 2)) {
    const isScript = RUNS_FILE.test(head.at(-1)!) && /^[\w./-]+\.\w{2,3}$/.test(word);
    if (isScript) return [...head, word.replace(/^.*\//, "")].join(" ");
    if (!SUBCOMMAND.test(word) || /\.\w+$/.test(program)) break;
    head.push(word);
  }
  return head.join(" ");
}

function roleOf(head: string, words: readonly string[]): Command["role"] {
  if (/^cd ["']?\.["']?$/.test(textOf({ words })) || words.some((word) => /^--(?:help|version)$/.test(word)))
    return "look";
  if (LOOK.test(head))
    return words.some((word) => /^(?:>>?|-i)$/.test(word)) && !/grep|rg/.test(head) ? "chore" : "look";
  return CHORE.test(head) ? "chore" : "work";
}
