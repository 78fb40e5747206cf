import { isDeepStrictEqual } from "node:util";
import { parse, stringify } from "smol-toml";
import { messageOf, RepertoireError } from "../../base/errors.js";

type Table = Record<string, unknown>;

const HEADER = /^\s*\[\[?[^\]]+\]\]?\s*(#.*)?$/;
const MARK = "# set by repertoire";

/**
 * TOML edited line by line, as no library for Node keeps comments. Each edit is checked by parsing:
 * it must change what it set out to change and nothing else.
 */
export class TomlText {
  #lines: string[];
  readonly #source: string;
  readonly #lineEnd: string;

  constructor(text: string, source: string) {
    this.#source = source;
    this.#lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.#lines = linesOf(text);
    try {
      this.get([]);
    } catch (cause) {
      const line = (cause as { line?: number }).line;
      throw new RepertoireError("failed", `${source}, line ${line}: ${messageOf(cause).split("\n")[0]}`, { cause });
    }
  }

  get text(): string {
    return this.#lines.join("");
  }

  get(path: readonly string[]): unknown {
    return valueAt(read(this.text), path);
  }

  setTable(path: readonly string[], table: Table): void {
    if (isDeepStrictEqual(comparable(this.get(path)), comparable(table))) return;
    this.removeTable(path);
    const lines = stringify(path.reduceRight<Table>((inner, key) => ({ [key]: inner }), table));
    this.#change(path, table, this.#appended(lines.trim().split("\n")));
  }

  /** With the tables below it. A comment above the next header belongs to that one, and stays. */
  removeTable(path: readonly string[]): void {
    if (this.get(path) === undefined) return;
    const lines = [...this.#lines];
    const isOurs = (line: string): boolean => valueAt(headerIn(line), path) !== undefined;
    for (let start = lines.findIndex(isOurs); start >= 0; start = lines.findIndex(isOurs)) {
      const next = lines.findIndex((line, index) => index > start && headerIn(line));
      let end = next < 0 ? lines.length : next;
      while (/^\s*(#|$)/.test(lines[end - 1]!)) end--;
      removeBlock(lines, start, end);
    }
    this.#change(path, undefined, lines);
  }

  /** Sets a number that is not set yet, on a line that `removeMarked` knows again. */
  setMarked(table: string, key: string, value: number): void {
    const line = `${key} = ${value} ${MARK}`;
    const header = this.#lines.findIndex((text) =>
      isDeepStrictEqual(comparable(headerIn(text), true), { [table]: {} }),
    );
    const lines =
      header < 0
        ? this.#appended([`[${table}] ${MARK}`, line])
        : this.#lines.with(
            header,
            this.#lines[header]!.replace(/\r?\n?$/, (end) => (end || this.#lineEnd) + line + end),
          );
    this.#change([table, key], value, lines);
  }

  removeMarked(): void {
    const marked = (line = ""): boolean => line.trimEnd().endsWith(MARK);
    const lines = this.#lines;
    const at = lines.findIndex((line) => marked(line) && !headerIn(line));
    if (at < 0) return;
    const next = lines.slice(at + 1).find((line) => !/^\s*(#|$)/.test(line));
    const aloneInTable = marked(lines[at - 1]) && (next === undefined || headerIn(next) !== undefined);
    removeBlock(lines, aloneInTable ? at - 1 : at, at + 1);
  }

  /** The file ends as it did, with or without a line break. */
  #appended(block: readonly string[]): string[] {
    const ended = /(^|\n)$/.test(this.text);
    const gap = this.text ? this.#lineEnd.repeat(ended ? 1 : 2) : "";
    return [this.text, gap, block.join(this.#lineEnd), ended ? this.#lineEnd : ""];
  }

  #change(path: readonly string[], value: unknown, lines: string[]): void {
    const before = this.text;
    this.#lines = linesOf(lines.join(""));
    const others = (text: string): unknown => {
      const whole = read(text);
      delete (valueAt(whole, path.slice(0, -1)) as Table | undefined)?.[path.at(-1)!];
      return comparable(whole);
    };
    const sound = (): boolean =>
      isDeepStrictEqual(comparable(this.get(path)), comparable(value)) &&
      isDeepStrictEqual(others(before), others(this.text));
    if (attempt(sound)) return;
    throw new RepertoireError(
      "failed",
      `${this.#source} gives "${path[0]}" inline or as dotted keys, which cannot be edited safely. Give it [${path[0]}] headers.`,
    );
  }
}

const linesOf = (text: string): string[] => text.split(/(?<=\n)/).filter(Boolean);

const read = (text: string): Table => parse(text, { integersAsBigInt: "asNeeded" });

const valueAt = (table: Table | undefined, path: readonly string[]): unknown =>
  path.reduce<unknown>((value, key) => (value as Table | undefined)?.[key], table);

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The empty tables that a header line makes, or undefined for any other line. */
function headerIn(line: string): Table | undefined {
  return HEADER.test(line.trimEnd()) ? attempt(() => read(line)) : undefined;
}

/** Plain data. A table that is only implied comes and goes with its members, so empty ones are left out unless asked for. */
function comparable(value: unknown, keepEmpty = false): unknown {
  if (Array.isArray(value)) return value.map((item) => comparable(item, keepEmpty));
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, comparable(inner, keepEmpty)] as const);
  return Object.fromEntries(entries.filter(([, inner]) => keepEmpty || !isDeepStrictEqual(inner, {})));
}

/** With the blank line that was put before a table. */
function removeBlock(lines: string[], start: number, end: number): void {
  const unended = !lines[end - 1]!.endsWith("\n");
  const from = headerIn(lines[start]!) && lines[start - 1]?.trim() === "" ? start - 1 : start;
  lines.splice(from, end - from);
  if (unended && from > 0) lines[from - 1] = lines[from - 1]!.replace(/\r?\n$/, "");
}
