import { isRecord } from "../base/json.js";
import { unquote } from "./frontmatter.js";

/** In a list of maps, the key that holds the item itself. */
const ITEM_KEYS = ["name", "skill", "tool", "value", "keyword", "phrase", "pattern"];
const NOTHING = /^(?:null|~|n\/a|无|none(?: \(.*)?)$/i;
const COMMAS = /[,，、;；\n]/;
const COMMAS_AND_SPACES = /[,，、;；\s]/;

/** A list field, from a list, a map of lists, or a string with commas. Phrases stay whole. */
export function listOf(value: unknown): string[] {
  return clean(typeof value === "string" ? itemsIn(value, COMMAS) : flatten(value));
}

/** Like `listOf`, but spaces separate too, outside parentheses: `Bash(git log:*) Read`. */
export function toolsOf(value: unknown): string[] {
  if (typeof value === "string") return clean(NOTHING.test(value) ? [] : itemsIn(value, COMMAS_AND_SPACES));
  return clean(flatten(value).flatMap((item) => splitOutsideParentheses(item, COMMAS)));
}

/** Like `listOf`, but the commas of `*.{ts,tsx}` do not separate. */
export function globsOf(value: unknown): string[] {
  return clean(flatten(value).flatMap((item) => item.replace(/^\[|\]$/g, "").split(/[,，\n](?![^{]*\})/)));
}

/** The string that `listOf` reads back as these items. The spec allows only strings under `metadata`. */
export function listText(items: readonly string[]): string {
  return items.some((item) => /[,，、;；\n()（）[\]]|^- /.test(item)) ? JSON.stringify(items) : items.join(", ");
}

export function flagOf(value: unknown): boolean | undefined {
  if (typeof value !== "string") return undefined;
  if (/^(?:true|yes|on|1|是)(?:\s|$)/i.test(value)) return true;
  return /^(?:false|no|off|0|否)(?:\s|$)/i.test(value) ? false : undefined;
}

export function textOf(value: unknown): string {
  const text = flatten(value).join(" ").trim();
  return text === "~" || text === "null" ? "" : text;
}

function clean(items: readonly string[]): string[] {
  return items.map((item) => unquote(item.trim()).trim()).filter((item) => item && !NOTHING.test(item));
}

function itemsIn(text: string, separator: RegExp): string[] {
  if (!text.startsWith("[")) return splitOutsideParentheses(text.replace(/^- /gm, ""), separator);
  try {
    return flatten(JSON.parse(text));
  } catch {
    return splitOutsideParentheses(text.replace(/^\[|\]$/g, ""), separator);
  }
}

function flatten(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(flatten);
  if (!isRecord(value)) return value === undefined || value === null ? [] : [String(value)];
  const own = ITEM_KEYS.find((key) => key in value);
  if (own) return flatten(value[own]);
  return Object.entries(value).flatMap(([key, inner]) => {
    if (typeof inner !== "string") return flatten(inner);
    if (/^(?:skills|tools|keywords|phrases|[a-z]{2})$/.test(key)) return itemsIn(inner, COMMAS);
    const flag = flagOf(inner);
    if (flag !== undefined) return flag ? [key] : [];
    // An unquoted phrase with a colon in it.
    return [`${key}: ${inner}`];
  });
}

function splitOutsideParentheses(text: string, separator: RegExp): string[] {
  if (!/[(（]/.test(text) || !/[)）]/.test(text)) return text.split(separator);
  const items = [""];
  let depth = 0;
  for (const character of text) {
    if (character === "(" || character === "（") depth++;
    if (character === ")" || character === "）") depth = Math.max(0, depth - 1);
    if (depth === 0 && separator.test(character)) items.push("");
    else items[items.length - 1] += character;
  }
  return items;
}
