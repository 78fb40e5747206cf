import {
  chmodSync,
  chownSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { codeOf, failed, messageOf, type RepertoireError, textOf, tryOr } from "./errors.js";
import { messages } from "./files-messages.js";
import { newId } from "./hash.js";
import { parseJsonc } from "./json.js";
import type { Text } from "./messages/message.js";
import { pause } from "./processes.js";

const RENAME_TRIES = 40;
const RENAME_PAUSE_MS = 25;

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** UTF-8 without its byte-order mark. `source` names the bytes in the error. */
export function decodeText(bytes: Uint8Array, source: Text): string {
  try {
    return utf8.decode(bytes);
  } catch (cause) {
    throw failed(messages.notUtf8({ source }), { cause });
  }
}

export function readBytesIfPresent(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    // A container's user often has a home that it may not enter.
    if (codeOf(error) === "EACCES" && !existsSync(path)) return undefined;
    throw error;
  }
}

/** Undefined also where a folder on the way is closed to this user, or is no folder. */
export function statIfPresent(path: string): Stats | undefined {
  return tryOr(() => statSync(path, { throwIfNoEntry: false }), undefined);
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

/** A repository can put a link to a device where a file is expected, and reading that would never end. */
function requireRegularFile(path: string): void {
  if (existsSync(path) && !statSync(path).isFile()) throw failed(messages.notRegular({ path }));
}

export function readJsonIfPresent(path: string): unknown {
  requireRegularFile(path);
  const text = readTextIfPresent(path);
  if (!text?.trim()) return undefined;
  try {
    return parseJsonc(text);
  } catch (cause) {
    throw failed(messages.badJson({ path, problem: textOf(cause) }), { cause });
  }
}

/** For a file of ours that can be done without: one that is damaged counts as missing. */
export function readJsonIfIntact(path: string): unknown {
  return tryOr(() => readJsonIfPresent(path), undefined);
}

/** Makes a folder that only its user can enter, as everything in the home may quote private work. */
export function makePrivateFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw cannotWrite(path, cause);
  }
}

/** The system's message for a full disk names no file. */
const cannotWrite = (path: string, cause: unknown): RepertoireError =>
  failed(messages.cannotWrite({ path, problem: messageOf(cause).split(", ")[0] }), { cause });

export interface WriteOptions {
  /** False skips the wait for the disk, as a cache can. */
  readonly durable?: boolean;
  /** Of a new file. Default: private to its user. */
  readonly mode?: number;
}

/**
 * Readers see the old file or the new one, whole. A link stays a link, and a file keeps its mode and its owner.
 * The write-file-atomic package would not do: on a full disk it puts half a file in the old one's place.
 */
export function writeAtomically(
  path: string,
  content: string | Buffer,
  { durable = true, mode = 0o600 }: WriteOptions = {},
): void {
  const old = statIfPresent(path);
  if (!old) makePrivateFolder(dirname(path));
  const isLink = tryOr(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink(), false);
  const target = !isLink ? path : old ? realpathSync(path) : resolve(realpathSync(dirname(path)), readlinkSync(path));
  const part = `${target}.${newId()}.part`;
  try {
    writeFileSync(part, content, { mode: old?.mode ?? mode, flag: "wx", flush: durable });
    if (old && old.uid !== 0 && process.getuid?.() === 0) chownSync(part, old.uid, old.gid);
    if (old && old.mode !== statSync(part).mode) chmodSync(part, old.mode);
    rename(part, target);
  } catch (cause) {
    tryOr(() => rmSync(part, { force: true }), undefined);
    throw cannotWrite(path, cause);
  }
}

/** Windows refuses to rename while a reader, an indexer or a virus scanner has either file open. */
export function rename(from: string, to: string): void {
  for (let tries = 1; ; tries++) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      const mayPass = process.platform === "win32" && /^(?:EPERM|EACCES|EBUSY)$/.test(codeOf(error) ?? "");
      if (!mayPass || tries === RENAME_TRIES) throw error;
      pause(RENAME_PAUSE_MS);
    }
  }
}
