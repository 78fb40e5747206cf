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

/** A wider column holds sentences, which may be cut. */
const PROSE_WIDTH = 40;
const LEAST_WIDTH = 20;

/** A time as a cell: the local day, such as 2026-03-01. */
export const day = (time: number): string => new Date(time).toLocaleDateString("sv");

/**
 * Columns that line up in a terminal, Chinese included. The records' keys, as `term` words them, are the header.
 * A column of numbers is aligned to the right. In a terminal, empty columns are left out and long ones are cut to fit.
 */
export async function table(records: readonly Readonly<Record<string, unknown>>[]): Promise<string> {
  const { isTTY, columns } = process.stdout;
  const isShown = (column: string): boolean => !isTTY || records.some((record) => (record[column] ?? "") !== "");
  const header = [...new Set(records.flatMap(Object.keys))].filter(isShown);
  const rows = records.map((record) => header.map((column) => wordCell(column, record[column] ?? "")));
  const lines = [header.map(term), ...rows].map((row) =>
    row.map((cell) => printable(String(cell).replace(/\s+/g, " "))),
  );
  // Loading string-width takes a quarter of a one-shot command's time, and ASCII and Chinese do not need it.
  const plain = lines.every((line) => line.every((cell) => PLAIN.test(cell)));
  const widthOf = plain ? plainWidth : (await import("string-width")).default;
  const needed = header.map((_, column) =>
    lines.reduce((most, line) => Math.max(most, widthOf(line[column] ?? "")), 0),
  );
  const numeric = header.map((_, column) => rows.every((row) => /^[-+]?[\d.,]*( ?%)?$/.test(String(row[column]))));
  const widths = isTTY && columns ? narrowed(needed, columns) : needed;

  const fit = (whole: string, column: number): string => {
    const cell = cut(whole, widths[column]!, widthOf);
    const padding = " ".repeat(widths[column]! - widthOf(cell));
    return numeric[column] ? padding + cell : cell + padding;
  };
  return lines.map((line) => line.map(fit).join(GAP).trimEnd()).join("\n");
}

/** The last column and those of prose share the room that the others leave. Names in the first stay whole. */
function narrowed(needed: readonly number[], room: number): number[] {
  const mayCut = (width: number, column: number): boolean =>
    column === needed.length - 1 || (column > 0 && width > PROSE_WIDTH);
  const within = (most: number): number[] =>
    needed.map((width, column) => (mayCut(width, column) ? Math.min(width, most) : width));
  const total = (widths: readonly number[]): number =>
    widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length);
  let most = Math.max(room, LEAST_WIDTH);
  while (most > LEAST_WIDTH && total(within(most)) > room) most--;
  return within(most);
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
