import { closeSync, mkdirSync, openSync, readFileSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { codeOf, messageOf, RepertoireError } from "./errors.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** UTF-8 without its byte-order mark. `source` names the bytes in the error. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    return utf8.decode(bytes);
  } catch (cause) {
    throw new RepertoireError("failed", `${source} is not valid UTF-8. Save it as UTF-8, not UTF-16 or GBK.`, {
      cause,
    });
  }
}

export function readBytesIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Up to `length` bytes of a file, from `start`. */
export function readBytesAt(path: string, start: number, length: number): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, start));
  } finally {
    closeSync(file);
  }
}

export function readTextIfPresent(path: string): string | undefined {
  const bytes = readBytesIfPresent(path);
  return bytes && decodeText(bytes, path);
}

export function readJsonIfPresent(path: string): unknown {
  const text = readTextIfPresent(path);
  if (!text?.trim()) return undefined;
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new RepertoireError("failed", `${path} is not valid JSON: ${messageOf(cause)}`, { cause });
  }
}

/** Makes a folder that only its user can enter, as everything in the home may quote private work. */
export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Readers see the old file or the new one, whole. A cache can skip `durable`, the wait for the disk. */
export function writeAtomically(path: string, content: string | Buffer, { durable = true } = {}): void {
  makePrivateFolder(dirname(path));
  const write = createRequire(import.meta.url)("write-file-atomic") as typeof import("write-file-atomic");
  write.sync(path, content, { fsync: durable });
}
