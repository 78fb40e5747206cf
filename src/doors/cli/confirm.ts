import type { Command } from "commander";
import { messages } from "./messages.js";
import { isJson } from "./program.js";
import { isYes, prompt } from "./terminal.js";

/** Whether a person is there to answer. */
export const mayAsk = (command: Command): boolean => !isJson(command) && Boolean(process.stdin.isTTY);

/** Asks whether to go on. False where nobody can answer. */
export async function confirms(command: Command, signal?: AbortSignal): Promise<boolean> {
  const agrees = mayAsk(command) && isYes(await prompt(messages.goOn(), signal));
  signal?.throwIfAborted();
  return agrees;
}
