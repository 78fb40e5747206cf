import type { Command } from "commander";
import { failed } from "../../base/errors.js";
import { messages } from "./commands/review-messages.js";
import { confirms, mayAsk } from "./confirm.js";
import { warn } from "./terminal.js";

/** Says which skills a command is about to push over the cap. In a terminal it asks, and throws on a no. */
export async function agreeToEvict(command: Command, skills: readonly string[] = []): Promise<void> {
  if (skills.length === 0) return;
  warn(messages.evicts({ skills }));
  if (mayAsk(command) && !(await confirms(command))) throw failed(messages.declined());
}
