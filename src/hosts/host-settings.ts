import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { codeOf, messageOf } from "../base/errors.js";
import { readTextIfPresent } from "../base/files.js";
import { isRecord } from "../base/json.js";

const MAX_SETTINGS_BYTES = 4_194_304;

export type Table = Readonly<Record<string, unknown>>;

/** Hosts change their formats often, so whatever has an unexpected shape counts as absent. */
export const tableOf = (value: unknown): Table => (isRecord(value) ? value : {});

export const itemsOf = (value: unknown): unknown[] => (value === undefined ? [] : [value].flat());

export const stringsOf = (value: unknown): string[] => itemsOf(value).filter((item) => typeof item === "string");

/** Reads hosts' settings files, each once. One that cannot be read is a problem, and counts as empty. */
export class HostSettings {
  readonly problems: { path: string; message: string }[] = [];
  private readonly tables = new Map<string, Table>();

  /** A file in which `concern` does not occur is not parsed, which spares loading its parser. */
  read(path: string, concern = /./): Table {
    let table = this.tables.get(path);
    if (table) return table;
    try {
      const text = readSmallFile(path);
      table = concern.test(text) ? tableOf(path.endsWith(".toml") ? parseToml(text) : parseJsonc(text)) : {};
    } catch (error) {
      // A parser's further lines quote the file, which may hold keys.
      const cause = messageOf(error).split("\n")[0];
      this.problems.push({ path, message: `Its settings for skills are ignored, as it cannot be read: ${cause}` });
      table = {};
    }
    this.tables.set(path, table);
    return table;
  }
}

function readSmallFile(path: string): string {
  const stats = statIfPresent(path);
  if (!stats) return "";
  if (!stats.isFile() || stats.size > MAX_SETTINGS_BYTES) throw new Error("It is not a regular file of at most 4 MiB.");
  return readTextIfPresent(path) ?? "";
}

export function statIfPresent(path: string): import("node:fs").Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

function parseToml(text: string): unknown {
  return (createRequire(import.meta.url)("smol-toml") as typeof import("smol-toml")).parse(text);
}

function parseJsonc(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const jsonc = createRequire(import.meta.url)("jsonc-parser") as typeof import("jsonc-parser");
    const errors: import("jsonc-parser").ParseError[] = [];
    const value: unknown = jsonc.parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    if (!errors[0]) return value;
    throw new Error(`Line ${text.slice(0, errors[0].offset).split("\n").length} is not valid JSON.`);
  }
}
