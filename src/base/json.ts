import { createRequire } from "node:module";
import { failed, tryOr } from "./errors.js";
import { messages } from "./messages.js";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value that `text` holds, or `otherwise` if it is not JSON. */
export function parseJsonOr(text: string, otherwise: unknown): unknown {
  return tryOr(() => JSON.parse(text), otherwise);
}

/** JSON as people type it, with comments and trailing commas. The parser is loaded only for such a text. */
export function parseJsonc(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const jsonc = createRequire(import.meta.url)("jsonc-parser") as typeof import("jsonc-parser");
    const errors: import("jsonc-parser").ParseError[] = [];
    const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return value;
    throw failed(messages.notJsonLine({ line: text.slice(0, errors[0].offset).split("\n").length }));
  }
}

/** Far beyond real data, and far short of where `JSON.stringify` runs out of stack. */
export const MOST_NESTING = 200;

export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(item, depth - 1));
}
