import { z } from "zod";
import { invalid } from "../base/errors.js";
import { forModel } from "../base/messages/catalogue.js";

export interface ToolDescription {
  readonly name: string;
  readonly description?: string;
}

/** A tool that belongs to no framework. */
export interface AgentTool extends ToolDescription {
  /** A JSON Schema of type `object`. */
  readonly inputSchema: Readonly<Record<string, unknown>>;
  /** A result that is no string is sent as JSON. What it throws becomes an error result. */
  // biome-ignore lint/suspicious/noExplicitAny: each tool knows its own input, and its author should need no cast
  execute(input: any, options: { readonly signal?: AbortSignal }): unknown;
}

/** A tool whose input is checked before it runs. */
export function defineTool<Input extends z.ZodObject>(tool: {
  readonly name: string;
  readonly description: string;
  readonly input: Input;
  execute(input: z.output<Input>, options: { readonly signal?: AbortSignal }): unknown;
}): AgentTool {
  const { $schema, ...inputSchema } = z.toJSONSchema(tool.input);
  return {
    name: tool.name,
    description: tool.description,
    inputSchema,
    execute(input, options) {
      // Models write null for a field that they do not use.
      const checked = tool.input.safeParse(
        Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null)),
      );
      if (!checked.success) throw invalid(forModel(z.prettifyError(checked.error)));
      return tool.execute(checked.data, options);
    },
  };
}

export function asText(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part)) ?? "";
}
