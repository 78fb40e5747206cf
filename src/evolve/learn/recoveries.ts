import { diffArrays } from "diff";
import { looksEnvironmental } from "../../records/outages.js";
import { isShellCall } from "../../records/outline.js";
import type { Action, Task } from "../../records/task.js";
import { type Command, commandsIn, isEdit, textOf } from "./commands.js";
import { opening } from "./lead.js";

/** A command that failed, and what the agent ran to get past it without editing a file. */
export interface Recovery {
  readonly task: Task;
  readonly failed: Action;
  /** The last command of that call. */
  readonly command: Command;
  /** The line of its result that tells of the error. */
  readonly error: string;
  /** The calls after it, up to the one that succeeded. */
  readonly after: readonly Action[];
  /** Where the commands alone show the remedy: what to run `first` or `instead`, or to `quote`. Equal keys are one remedy. */
  readonly remedy?: Readonly<{ key: string; way: "first" | "instead" | "quote"; wrong: string; right: string }>;
}

const REACH = 4;
const CHECK = /test|lint|check|verify|vet|tsc/;
const RETRY = 0.5;
const MOST_CHANGED_WORDS = 4;
const ERROR_LINE = /error|fail|fatal|not found|no such|no match|cannot|missing|unknown|invalid|错误|失败|找不到/i;

export function recoveriesIn(task: Task): Recovery[] {
  const calls = task.actions.filter((action) => isShellCall(action) || isEdit(action));
  const doneBy = (action: Action): Command[] => commandsIn(action, task).filter(({ role }) => role !== "look");
  return calls.flatMap((failed, at): Recovery[] => {
    const { result = "" } = failed;
    const wrong = failed.failed ? doneBy(failed) : [];
    // A missing program has a remedy, where an outage or a refusal only passes.
    const passes =
      looksEnvironmental(result.replaceAll("command not found", "")) ||
      /\buser\b.*\b(?:reject|want)|tool_use_error/.test(result);
    if (wrong.length === 0 || passes) return [];
    const following = calls.slice(at + 1, at + 1 + REACH);
    const likeness = following.map((call) => (call.failed ? 0 : likenessOf(wrong, doneBy(call))));
    const end = likeness.indexOf(Math.max(RETRY, ...likeness));
    if (end < 0 || following.slice(0, end).some(isEdit)) return [];
    const after = following.slice(0, end + 1);
    const between = after.slice(0, -1).flatMap((call) => (call.failed ? [] : doneBy(call)));
    const remedy = remedyOf(wrong, between, doneBy(after.at(-1)!));
    if (!remedy && between.length === 0 && failed.input === after.at(-1)!.input) return [];
    const lines = result.split("\n").filter((line) => line.trim() && !/^(?:error: )?exit code/i.test(line));
    return [
      {
        task,
        failed,
        command: wrong.at(-1)!,
        after,
        remedy,
        error: opening(lines.find((line) => ERROR_LINE.test(line)) ?? lines[0] ?? "", 120),
      },
    ];
  });
}

const wordsOf = (commands: readonly Command[]): string[] => commands.flatMap(({ words }) => words);
const lineOf = (commands: readonly Command[]): string => commands.map(textOf).join(" && ");

/** The share of a failed call's words that a later one has. Running the same program counts as `RETRY` at least. */
function likenessOf(wrong: readonly Command[], right: readonly Command[]): number {
  const kept = wordsOf(wrong).filter((word) => wordsOf(right).includes(word));
  const isSameProgram = right.some(({ head }) => head === wrong.at(-1)!.head);
  return Math.max(kept.length / wordsOf(wrong).length, isSameProgram ? RETRY : 0);
}

function remedyOf(
  wrong: readonly Command[],
  between: readonly Command[],
  right: readonly Command[],
): Recovery["remedy"] {
  const changes = diffArrays(wordsOf(wrong), wordsOf(right)).filter(({ added, removed }) => added || removed);
  const { head } = wrong.at(-1)!;
  if (between.length > 0) {
    // Running a check repairs nothing: the failure merely passed.
    const repairs = changes.length === 0 && between.every((command) => !CHECK.test(command.head));
    const key = `${head} after ${between.map((command) => command.head).join()}`;
    return repairs ? { key, way: "first", wrong: head, right: lineOf(between) } : undefined;
  }
  const bare = wordsOf(wrong).find(
    (word) =>
      /[[*?(]/.test(word) &&
      wordsOf(right).some(
        (other) => other.length === word.length + 2 && /^['"]/.test(other) && other.slice(1, -1) === word,
      ),
  );
  if (bare) return { key: "quote", way: "quote", wrong: bare, right: `'${bare}'` };
  const count = changes.flatMap(({ value }) => value).length;
  const hasSameAim = lineOf(right).includes(head.split(" ").at(-1)!);
  if (count === 0 || count > MOST_CHANGED_WORDS || !hasSameAim || !right.every(({ isWhole }) => isWhole))
    return undefined;
  const key = `${head} ${changes.map(({ added, value }) => (added ? "+" : "-") + value.join(" ")).join()}`;
  return { key, way: "instead", wrong: lineOf(wrong), right: lineOf(right) };
}

/** The remedy as an instruction. */
export function ruleFor({ error, remedy }: Recovery, chinese: boolean): string {
  const [wrong, right] = [`\`${remedy!.wrong}\``, `\`${remedy!.right}\``];
  const seen = error.replace(/[`"<>$@!]/g, "");
  const rules = {
    first: [
      `If ${wrong} fails with "${seen}", run ${right} and try again.`,
      `如果 ${wrong} 报错“${seen}”，先执行 ${right} 再重试。`,
    ],
    instead: [
      `Run ${right}, not ${wrong}, which fails with "${seen}".`,
      `执行 ${right}，不要用 ${wrong}，它会报错“${seen}”。`,
    ],
    quote: [
      `Quote shell arguments that hold brackets or wildcards, such as ${right}.`,
      `含括号或通配符的命令参数要加引号，例如 ${right}。`,
    ],
  };
  return rules[remedy!.way][Number(chinese)]!;
}
