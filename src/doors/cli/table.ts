import { isRecord } from "../../base/json.js";
import { isMessage } from "../../base/messages/message.js";
import { say } from "./language.js";
import { messages } from "./messages.js";
import { printable } from "./terminal.js";
import { term } from "./terms.js";

const GAP = "  ";
/** Their cells are words of ours, where others hold users' text. */
const TERM_COLUMNS = ["cause", "change", "kind", "mode", "role", "status", "verdict"];

/** ASCII, common Chinese characters and full-width punctuation. */
const PLAIN = /^[ -~\u3001-\u3011\u4e00-\u9fff\uff01-\uff5e]*$/;
const plainWidth = (text: string): number => text.length + text.replace(/[ -~]/g, "").length;

/** A time as a cell, such as 2026-03-01. */
export const day = (time: number): string => new Date(time).toISOString().slice(0, 10);

/**
 * Columns that line up in a terminal, Chinese included. A terminal's lines are cut to its width in the last column.
 * The records' keys, as `term` words them, are the header. A column of numbers is aligned to the right.
 */
export async function table(records: readonly Readonly<Record<string, unknown>>[]): Promise<string> {
  const header = [...new Set(records.flatMap(Object.keys))];
  const rows = records.map((record) => header.map((column) => wordCell(column, record[column] ?? "")));
  const lines = [header.map(term), ...rows].map((row) =>
    row.map((cell) => printable(String(cell).replace(/\s+/g, " "))),
  );
  // Loading string-width takes a quarter of a one-shot command's time, and ASCII and Chinese do not need it.
  const plain = lines.every((line) => line.every((cell) => PLAIN.test(cell)));
  const widthOf = plain ? plainWidth : (await import("string-width")).default;
  const widths = header.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, widthOf(line[column] ?? "")), 0),
  );
  const numeric = header.map((_, column) => rows.every((row) => /^[-+]?[\d.,]*( ?%)?$/.test(String(row[column]))));
  const last = header.length - 1;
  const used = widths.slice(0, last).reduce((sum, width) => sum + width + GAP.length, 0);
  const room = process.stdout.isTTY ? Math.max(20, process.stdout.columns - used) : Number.POSITIVE_INFINITY;

  const fit = (cell: string, column: number): string => {
    if (column === last && !numeric[column]) return cut(cell, room, widthOf);
    const padding = " ".repeat(widths[column]! - widthOf(cell));
    return numeric[column] ? padding + cell : cell + padding;
  };
  return lines.map((line) => line.map(fit).join(GAP).trimEnd()).join("\n");
}

function wordCell(column: string, cell: unknown): unknown {
  if (isMessage(cell)) return say(cell);
  return TERM_COLUMNS.includes(column) ? term(String(cell)) : cell;
}

/** For a label of ours, which is ASCII or Chinese. */
export const padded = (label: string, width: number): string => label.padEnd(width + label.length - plainWidth(label));

function cut(text: string, room: number, widthOf: (text: string) => number): string {
  if (widthOf(text) <= room) return text;
  let kept = "";
  let width = 0;
  for (const character of text) {
    width += widthOf(character);
    if (width >= room) break;
    kept += character;
  }
  return `${kept}…`;
}

/** For a command without a report of its own: a table for a list of flat records, and YAML for the rest. */
export async function describeResult(result: unknown): Promise<string> {
  const { stringify } = await import("yaml");
  const isFlat = (item: unknown): boolean => isRecord(item) && !Object.values(item).flat().some(isRecord);
  const fields = isRecord(result) ? Object.values(result) : [];
  const [only] = fields;
  const isTable = fields.length === 1 && Array.isArray(only) && only.length > 0 && only.every(isFlat);
  return isTable ? table(only) : stringify(result ?? say(messages.done()), { aliasDuplicateObjects: false }).trimEnd();
}
