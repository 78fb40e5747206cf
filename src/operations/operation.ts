import type { z } from "zod";
import { RepertoireError } from "../base/errors.js";
import type { Workspace } from "../workspace/workspace.js";

/**
 * Who may call an operation on a server: each role can do what those before it can. `local` is never served,
 * and is for operations whose input names a command or a path.
 */
export type Role = "agent" | "reviewer" | "admin" | "local";

/** One thing that a user can do, written once for the command line, the library, MCP and HTTP. */
export interface Operation<Input extends z.ZodType = z.ZodType, Result = unknown> {
  /** Its path under `/api/`, such as `route` or `runs/advance`. */
  readonly name: string;
  readonly summary: string;
  readonly role: Role;
  readonly input: Input;
  /** The result is plain JSON: what `--json` prints and what the API answers. */
  run(workspace: Workspace, input: z.output<Input>): Promise<Result>;
}

export function defineOperation<Input extends z.ZodType, Result>(
  operation: Operation<Input, Result>,
): Operation<Input, Result> {
  return operation;
}

/** Checks the input, then runs the operation. */
export async function perform<Input extends z.ZodType, Result>(
  workspace: Workspace,
  operation: Operation<Input, Result>,
  input: z.input<Input>,
): Promise<Result> {
  const checked = operation.input.safeParse(input);
  if (!checked.success) throw new RepertoireError("invalid", checked.error.issues.map(describeIssue).join(" "));
  return operation.run(workspace, checked.data);
}

function describeIssue({ path, message }: z.core.$ZodIssue): string {
  return `${path.length > 0 ? `"${path.join(".")}": ` : ""}${message.replace(/\.?$/, ".")}`;
}
