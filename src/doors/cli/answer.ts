import type { Command } from "commander";
import type { z } from "zod";
import { type Operation, perform } from "../../operations/operation.js";
import { respond } from "./action.js";

/** A command that is one operation: checks the input, performs it, and shows the result. */
export async function answer<Input extends z.ZodType, Result>(
  command: Command,
  operation: Operation<Input, Result>,
  input: z.input<Input>,
  describe: (result: Result) => string | Promise<string>,
): Promise<void> {
  await respond(command, (workspace) => perform(workspace, operation, input), describe);
}
