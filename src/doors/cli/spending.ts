import type { Command } from "commander";
import { invalid } from "../../base/errors.js";
import { isRecord } from "../../base/json.js";
import { readJsonRecords } from "../../base/json-records.js";
import { sentences } from "../../base/messages/catalogue.js";
import type { Text } from "../../base/messages/message.js";
import type { Settings } from "../../base/settings/settings.js";
import type { HandedQuestion } from "../../models/advisor.js";
import { describeCost, tokensIn } from "../../models/budget.js";
import { confirms, mayAsk } from "./confirm.js";
import { say } from "./language.js";
import { messages } from "./spending-messages.js";
import { warn } from "./terminal.js";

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
  estimate: { readonly with: Text; readonly tokens: number },
): Promise<boolean> {
  const cap = describeCost(tokensIn(budget, settings), settings);
  warn(messages.estimate({ cost: describeCost(estimate.tokens, settings), agent: estimate.with, cap }));
  if (yes || (await confirms(command, signal))) return true;
  warn(sentences(messages.nothingSpent(), !mayAsk(command) && messages.addYes()));
  return false;
}

/** The answers in a file: one JSON object or several, from questions' ids to answers. */
export function readAnswers(path: string): Record<string, unknown> {
  const entries = readJsonRecords(path).flatMap(({ value, where }) => {
    if (isRecord(value)) return Object.entries(value);
    throw invalid(messages.notAnswers({ place: where }));
  });
  return Object.fromEntries(entries);
}

/** `again` is the command that takes the answers, without its `--answers`. */
export function describeQuestions(questions: readonly HandedQuestion[], again: string): string {
  const closing = say(messages.writeAnswers({ command: again }));
  return [...questions.map(({ id, prompt }) => `# Question ${id}\n\n${prompt}`), closing].join("\n\n");
}
