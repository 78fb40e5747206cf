import type { z } from "zod";
import type { Workspace } from "../../workspace/workspace.js";

export interface Answer {
  /** What the model reads. */
  readonly text: string;
  /** For programs. Some hosts show it to the model in place of the text, so it must say as much. */
  readonly data?: Record<string, unknown>;
}

/** Every word of a tool's name, description and input stands in every prompt of the host, so they are few. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  /** Codex asks no approval for such a tool. */
  readonly readOnly?: boolean;
  call(workspace: Workspace, input: z.output<Input>): Promise<Answer>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> {
  // The dialect is the protocol's default, and naming it would cost a fifth of the listing.
  return { ...tool, input: tool.input.meta({ $schema: undefined }) };
}
