import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { createRequire } from "node:module";
import { codeOf, invalid, textOf } from "../base/errors.js";
import { readTextIfPresent } from "../base/files.js";
import { parseJsonc } from "../base/json.js";
import { mapText, type Text } from "../base/messages/message.js";
import { type Fields, fieldsOf } from "./fields.js";
import { messages } from "./messages.js";

const MAX_SETTINGS_BYTES = 4_194_304;

/** Reads hosts' settings and folders. One that cannot be read is noted as a problem, and counts as empty. */
export class HostFiles {
  readonly problems: { path: string; message: Text }[] = [];
  readonly #settings = new Map<string, Fields>();

  /** A file in which `concern` does not occur is not parsed, which spares loading its parser. */
  read(path: string, concern = /./): Fields {
    if (this.#settings.has(path)) return this.#settings.get(path)!;
    const settings = this.#attempt(path, messages.unreadableSettings, () => {
      const text = readSmallFile(path);
      return concern.test(text) && (path.endsWith(".toml") ? parseToml(text) : parseJsonc(text));
    });
    this.#settings.set(path, fieldsOf(settings));
    return fieldsOf(settings);
  }

  isFolder(path: string): boolean {
    return this.#attempt(path, messages.unreadableFolder, () => statIfPresent(path)?.isDirectory()) ?? false;
  }

  entriesIn(path: string): Dirent[] {
    if (!this.isFolder(path)) return [];
    return this.#attempt(path, messages.unreadableFolder, () => readdirSync(path, { withFileTypes: true })) ?? [];
  }

  namesIn(path: string): string[] {
    const names = this.entriesIn(path).map(({ name }) => name);
    return names.sort();
  }

  #attempt<Result>(path: string, word: (fields: { problem: Text }) => Text, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      // A parser's further lines quote the file, which may hold keys.
      this.problems.push({ path, message: word({ problem: mapText(textOf(error), (text) => text.split("\n")[0]!) }) });
      return undefined;
    }
  }
}

function readSmallFile(path: string): string {
  const stats = statIfPresent(path);
  if (!stats) return "";
  if (!stats.isFile() || stats.size > MAX_SETTINGS_BYTES) throw invalid(messages.notSmallFile());
  return readTextIfPresent(path) ?? "";
}

function statIfPresent(path: string): Stats | undefined {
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
