import { readFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { textOf, tryOr } from "./errors.js";
import { writeAtomically } from "./files.js";
import { catalogue } from "./messages/catalogue.js";
import type { Text } from "./messages/message.js";
import { packageVersion } from "./package-files.js";

const messages = catalogue("cache", {
  notKept: { en: "{cause} The next command builds that index again.", zh: "{cause}下一条命令会重新建立这个索引。" },
});

/** A small JSON header, and arrays that are used where they lie, without parsing. */
export interface CacheContent<Header> {
  readonly header: Header;
  readonly sections: readonly ArrayBufferView[];
}

// The file is a checksum, the length of the JSON, the JSON, and then each section at a multiple of 8 bytes.
const PREFIX = 8;
const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;

/**
 * Undefined when the file is missing, damaged or of another format: the caller builds it again. Each release is a
 * format of its own, unless the caller names one.
 */
export function readCacheFile<Header>(
  path: string,
  format: string = packageVersion(),
): CacheContent<Header> | undefined {
  const bytes = tryOr(() => readFileSync(path), undefined);
  if (!bytes || bytes.length <= PREFIX || crc32(bytes.subarray(4)) !== bytes.readUInt32LE(0)) return undefined;
  let end = PREFIX + bytes.readUInt32LE(4);
  const { release, header, lengths } = JSON.parse(bytes.toString("utf8", PREFIX, end));
  if (release !== format) return undefined;
  const sections = (lengths as number[]).map((length) => {
    end = aligned(end) + length;
    return bytes.subarray(end - length, end);
  });
  return { header, sections };
}

/** Work goes on without a cache that cannot be kept, so a failure is only a notice. */
export function writeCacheFile<Header>(
  path: string,
  { header, sections }: CacheContent<Header>,
  notice: (message: Text) => void,
  format: string = packageVersion(),
): void {
  const lengths = sections.map(({ byteLength }) => byteLength);
  const json = Buffer.from(JSON.stringify({ release: format, header, lengths }));
  let end = PREFIX + json.length;
  const bytes = Buffer.alloc(lengths.reduce((size, length) => aligned(size) + length, end));
  bytes.writeUInt32LE(json.length, 4);
  bytes.set(json, PREFIX);
  for (const section of sections) {
    bytes.set(bytesOf(section), aligned(end));
    end = aligned(end) + section.byteLength;
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  try {
    writeAtomically(path, bytes, { durable: false });
  } catch (error) {
    notice(messages.notKept({ cause: textOf(error) }));
  }
}

interface ArrayType<View> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): View;
}

/** A section as the typed array that it was written from. */
export function viewOf<View>(type: ArrayType<View>, { buffer, byteOffset, byteLength }: ArrayBufferView): View {
  return new type(buffer as ArrayBuffer, byteOffset, byteLength / type.BYTES_PER_ELEMENT);
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** A list of strings as one section. None may hold a NUL. */
export function packStrings(strings: readonly string[]): Buffer {
  return Buffer.from(strings.map((text) => `${text}\0`).join(""));
}

export function unpackStrings(section: ArrayBufferView): string[] {
  const strings = bytesOf(section).toString().split("\0");
  strings.pop();
  return strings;
}
