import { tryOr } from "./errors.js";
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value that `text` holds, or `otherwise` if it is not JSON. */
export function parseJsonOr(text: string, otherwise: unknown): unknown {
  return tryOr(() => JSON.parse(text), otherwise);
}

/** Far beyond real data, and far short of where `JSON.stringify` runs out of stack. */
export const MOST_NESTING = 200;

export function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => nestsDeeperThan(item, depth - 1));
}
