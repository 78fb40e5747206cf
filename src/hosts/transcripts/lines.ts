import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate as pause } from "node:timers/promises";

export interface Line {
  /** Where it starts, in bytes. */
  readonly offset: number;
  /** Undefined for a line over the limit, which is never held in memory. */
  readonly bytes: Buffer | undefined;
  /** False for a last line that may still be being written. */
  readonly ended: boolean;
}

const NEWLINE = 10;

export const isCompressed = (path: string): boolean => path.endsWith(".zst");

/** A file's lines from a byte offset, a chunk's worth at a time. `readline` gives neither offsets nor a limit. */
export async function* linesOf(path: string, start: number, maxBytes: number): AsyncGenerator<Line[]> {
  let offset = start;
  let pieces: Buffer[] = [];
  let length = 0;
  const add = (piece: Buffer): void => {
    length += piece.length;
    if (length > maxBytes) pieces = [];
    else pieces.push(piece);
  };
  const take = (ended: boolean): Line => {
    const bytes = length > maxBytes ? undefined : pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
    const line = { offset, bytes, ended };
    offset += length + 1;
    pieces = [];
    length = 0;
    return line;
  };

  const chunks = isCompressed(path) ? decompressed(path) : chunksOf(path, start, 1 << 18);
  for await (const chunk of chunks) {
    const lines: Line[] = [];
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, from)) {
      add(chunk.subarray(from, end));
      lines.push(take(true));
      from = end + 1;
    }
    if (from < chunk.length) add(chunk.subarray(from));
    yield lines;
  }
  if (length > 0) yield [take(false)];
}

/** A stream's trips through the thread pool would take as long as all the rest, for thousands of small files. */
async function* chunksOf(path: string, start: number, length: number): AsyncGenerator<Buffer> {
  const file = openSync(path, "r");
  try {
    const { size } = fstatSync(file);
    for (let position = start; position < size; ) {
      const chunk = Buffer.allocUnsafe(Math.min(length, size - position));
      const read = readSync(file, chunk, { position });
      if (read === 0) return;
      position += read;
      yield chunk.subarray(0, read);
      await pause();
    }
  } finally {
    closeSync(file);
  }
}

async function* decompressed(path: string): AsyncGenerator<Buffer> {
  const { Decompress } = await import("fzstd");
  const ready: Buffer[] = [];
  const decoder = new Decompress((bytes) => ready.push(Buffer.from(bytes)));
  for await (const chunk of chunksOf(path, 0, 1 << 14)) {
    decoder.push(chunk);
    yield* ready.splice(0);
  }
  decoder.push(new Uint8Array(), true);
  yield* ready;
}
