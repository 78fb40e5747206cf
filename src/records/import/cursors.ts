import type { Stats } from "node:fs";
import { batchesOf } from "../../base/collections.js";
import { readBytesAt } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import type { Store, Tables } from "../../base/store/store.js";
import type { ReadingStart } from "../../hosts/transcripts/read-transcript.js";
import type { Bookmark } from "../turns.js";

export type Cursor = Tables["transcript_cursors"];
export type Resumption = Bookmark & ReadingStart;

const HEAD_BYTES = 4_096;

/** Each file with its cursor, if it was read before. */
export async function* withCursors<File extends { readonly path: string }>(
  store: Store,
  files: readonly File[],
): AsyncGenerator<File & { readonly cursor: Cursor | undefined }> {
  for (const batch of batchesOf(files)) {
    const keys = batch.map(({ path }) => contentHash(path));
    const rows = await store.selectFrom("transcript_cursors").selectAll().where("file", "in", keys).execute();
    const cursors = new Map(rows.map((row) => [row.file, row]));
    yield* batch.map((file, index) => ({ ...file, cursor: cursors.get(keys[index]!) }));
  }
}

export const isUnchanged = (cursor: Cursor | undefined, { size, mtimeMs }: Stats): boolean =>
  cursor?.size === size && cursor.modified === mtimeMs;

/** Where to go on reading, if the file has only grown since. */
export function resumptionOf(cursor: Cursor | undefined, path: string, { size }: Stats): Resumption | undefined {
  if (!cursor?.resume || size <= cursor.size || headOf(path, cursor.size) !== cursor.head) return undefined;
  return JSON.parse(cursor.resume);
}

export function cursorAt(path: string, { size, mtimeMs }: Stats, resumption: Resumption | undefined): Cursor {
  const resume = resumption ? JSON.stringify(resumption) : null;
  return { file: contentHash(path), size, modified: mtimeMs, head: headOf(path, size), resume };
}

export async function saveCursors(store: Store, cursors: readonly Cursor[]): Promise<void> {
  for (const batch of batchesOf(cursors)) {
    await store
      .insertInto("transcript_cursors")
      .values(batch)
      .onConflict((clash) =>
        clash.column("file").doUpdateSet(({ ref }) => ({
          size: ref("excluded.size"),
          modified: ref("excluded.modified"),
          head: ref("excluded.head"),
          resume: ref("excluded.resume"),
        })),
      )
      .execute();
  }
}

function headOf(path: string, size: number): string {
  return contentHash(readBytesAt(path, 0, Math.min(size, HEAD_BYTES)));
}
