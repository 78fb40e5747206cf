import type { Command } from "commander";
import { RepertoireError } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { readJsonRecords } from "../../base/json-records.js";
import type { Settings } from "../../base/settings/settings.js";
import type { HandedQuestion } from "../../models/advisor.js";
import { describeCost, tokensIn } from "../../models/budget.js";
import { isJson } from "./program.js";
import { isYes, prompt, warn } from "./terminal.js";

interface Agreement {
  readonly yes?: boolean;
  readonly budget?: number | string;
  readonly signal?: AbortSignal;
}

/** Shows an estimate with its cap, and tells whether the user agrees: by `--yes`, or in a terminal. */
export async function agreesToSpend(
  command: Command,
  settings: Settings,
  { yes, budget, signal }: Agreement,
  estimate: { readonly with: string; readonly tokens: number },
): Promise<boolean> {
  const cap = describeCost(tokensIn(budget, settings), settings);
  warn(`This takes about ${describeCost(estimate.tokens, settings)} of ${estimate.with}, with a cap of ${cap}.`);
  const mayAsk = !isJson(command) && process.stdin.isTTY;
  if (yes || (mayAsk && isYes(await prompt("Go on? [y/N] ", signal)))) return true;
  signal?.throwIfAborted();
  warn(`Nothing was spent.${mayAsk ? "" : " Add --yes to go on."}`);
  return false;
}

/** The answers in a file: one JSON object or several, from questions' ids to answers. */
export function readAnswers(path: string): Record<string, unknown> {
  const entries = readJsonRecords(path).flatMap(({ value, where }) => {
    if (isRecord(value)) return Object.entries(value);
    throw new RepertoireError("invalid", `${where} must be an object, from questions' ids to their answers.`);
  });
  return Object.fromEntries(entries);
}

/** `again` is the command that takes the answers, without its `--answers`. */
export function describeQuestions(questions: readonly HandedQuestion[], again: string): string {
  const closing = `Write {"ID": answer, …} to a file, and run \`${again} --answers FILE\`.`;
  return [...questions.map(({ id, prompt }) => `# Question ${id}\n\n${prompt}`), closing].join("\n\n");
}
