import { isRecord } from "../base/json.js";

// Hosts change their formats often, so a value of an unexpected shape counts as absent.

export type Fields = Readonly<Record<string, unknown>>;

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** From a list, or from one string. */
export const stringsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");

export const timeOf = (value: unknown): number | undefined => Date.parse(stringOf(value)) || undefined;

/** The texts of a message's content, which is a string or a list of parts. */
export function textsOf(content: unknown): string[] {
  const parts: unknown[] = [content].flat();
  return parts.map((part) => stringOf(part) || stringOf(fieldsOf(part).text)).filter(Boolean);
}

/** The sum of the named numbers in all of `records`. */
export const totalOf = (records: readonly unknown[], names: readonly string[]): number =>
  records.flatMap((record) => names.map((name) => Number(fieldsOf(record)[name]) || 0)).reduce((a, b) => a + b, 0);
