import { readFileSync, statSync } from "node:fs";
import { invalid, messageOf } from "./errors.js";
import { decodeText, readTextIfPresent } from "./files.js";
import type { Text } from "./messages/message.js";
import { messages } from "./messages.js";

export interface JsonRecord {
  readonly value: unknown;
  /** Such as `tasks.jsonl line 3`, for messages. */
  readonly where: Text;
}

/** Reads a user's JSON value, JSON array or JSON Lines file; `-` is standard input. */
export function readJsonRecords(path: string): JsonRecord[] {
  if (path === "-") return parseJsonRecords(decodeText(readFileSync(0), "Standard input"), "standard input");
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw invalid(messages.isFolder({ path }));
  }
  const text = readTextIfPresent(path);
  if (text === undefined) throw invalid(messages.noFile({ path }));
  return parseJsonRecords(text, path);
}

/** Models put JSON in a code block. Its fences become empty lines, so that the others keep their numbers. */
export const withoutFences = (text: string): string => text.replace(/(?<=^|\n)[ \t]*```\w*[ \t]*(?=\r?\n|$)/g, "");

export function parseJsonRecords(given: string, source: string): JsonRecord[] {
  const text = withoutFences(given);
  let wholeError: unknown;
  try {
    const whole: unknown = JSON.parse(text);
    return Array.isArray(whole)
      ? whole.map((value, index) => ({ value, where: messages.item({ source, number: index + 1 }) }))
      : [{ value: whole, where: source }];
  } catch (error) {
    wholeError = error;
  }
  const records: JsonRecord[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const where = messages.line({ source, number: index + 1 });
    try {
      records.push({ value: JSON.parse(line.trim()), where });
    } catch (error) {
      // When not even the first line stands alone, the file was meant as one value.
      const [place, cause] = records.length === 0 ? [source, wholeError] : [where, error];
      throw invalid(messages.notJson({ place, problem: messageOf(cause) }), { cause });
    }
  }
  return records;
}
