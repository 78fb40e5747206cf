import { diffArrays } from "diff";
import { looksEnvironmental } from "../../records/outages.js";
import type { Action, Task } from "../../records/task.js";
import { type Command, commandsIn, isEdit, isShellCall, textOf } from "./commands.js";
import { opening } from "./lead.js";

/** A command that failed, and what the agent ran to get past it without editing a file. */
export interface Recovery {
  readonly task: Task;
  readonly failed: Action;
  /** The line of its result that tells of the error. */
  readonly error: string;
  /** The calls after it, up to the one that succeeded. */
  readonly after: readonly Action[];
  /** Where the commands alone show the remedy: what to run `first`, or `instead`. Equal keys are one remedy. */
  readonly remedy?: Readonly<{ key: string; way: "first" | "instead"; wrong: string; right: string }>;
}

const REACH = 4;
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
  if (changes.length === 0 && between.length > 0) {
    return {
      key: `${head} after ${between.map((each) => each.head).join()}`,
      way: "first",
      wrong: head,
      right: lineOf(between),
    };
  }
  const count = changes.flatMap(({ value }) => value).length;
  if (count === 0 || count > MOST_CHANGED_WORDS || between.length > 0) return undefined;
  const key = `${head} ${changes.map(({ added, value }) => (added ? "+" : "-") + value.join(" ")).join()}`;
  return { key, way: "instead", wrong: lineOf(wrong), right: lineOf(right) };
}
