import { redactWithin } from "../../../base/redact.js";

/** Longer than any secret, so that one which a first cut splits lies wholly in what the second removes. */
const MARGIN = 10_000;
const DEEPEST = 8;

/** The start and the end of a text or a tool's data, without secrets. The work is bounded by `limit`. */
export function excerpt(value: unknown, limit: number): string {
  const text = typeof value === "string" ? value : flatten(value, DEEPEST);
  const kept = limit + MARGIN;
  return redactWithin(text.length > 2 * kept ? `${text.slice(0, kept)}\n${text.slice(-kept)}` : text, limit);
}

/** Not JSON, whose escapes would join a secret to the line break before it and so hide it. */
function flatten(value: unknown, depth: number): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object" || value === null) return String(value ?? "");
  if (depth === 0) return "…";
  if (Array.isArray(value)) return value.map((item) => flatten(item, depth - 1)).join("\n");
  // An MCP result, or one of its blocks.
  const { content, text } = value as { content?: unknown; text?: unknown };
  if (Array.isArray(content)) return flatten(content, depth - 1);
  if (typeof text === "string" && Object.keys(value).every((key) => key === "text" || key === "type")) return text;
  const filled = Object.entries(value).filter(([, inner]) => inner !== "" && inner !== null && inner !== false);
  return filled.map(([key, inner]) => `${key}: ${flatten(inner, depth - 1)}`).join("\n");
}
