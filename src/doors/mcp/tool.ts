import type { z } from "zod";
import type { Workspace } from "../../workspace/workspace.js";
import type { Connection } from "./connection.js";

export interface ToolResult {
  /** What the model reads. */
  readonly text: string;
  /** For programs. Some hosts show it to the model in place of the text, so it must say as much. */
  readonly data?: Record<string, unknown>;
}

/** A tool's name, description and input are in every prompt of the host, so keep them short. */
export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  /** Some hosts ask no approval for such a tool. */
  readonly readOnly?: boolean;
  call(workspace: Workspace, input: z.output<Input>, connection: Connection): Promise<ToolResult>;
}

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool<Input> {
  // The dialect is the protocol's default, and naming it would cost a fifth of the listing.
  return { ...tool, input: tool.input.meta({ $schema: undefined }) };
}
