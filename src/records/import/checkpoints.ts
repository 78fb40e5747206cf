import type { Stats } from "node:fs";
import { batchesOf } from "../../base/collections.js";
import { readBytesAt } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import type { Store, Tables } from "../../base/store/store.js";
import type { TranscriptFile } from "../../hosts/transcripts/find-transcripts.js";
import type { Bookmark } from "../turns.js";

/** How far one transcript has been imported. */
export type Checkpoint = Tables["transcript_cursors"];

const HEAD_BYTES = 4_096;

/** Each file with its checkpoint, if it was read before. */
export async function* withCheckpoints(
  store: Store,
  files: readonly TranscriptFile[],
): AsyncGenerator<{ file: TranscriptFile; checkpoint?: Checkpoint }> {
  for (const batch of batchesOf(files)) {
    const keys = batch.map(({ path }) => contentHash(path));
    const rows = await store.selectFrom("transcript_cursors").selectAll().where("file", "in", keys).execute();
    const checkpoints = new Map(rows.map((row) => [row.file, row]));
    yield* batch.map((file, index) => ({ file, checkpoint: checkpoints.get(keys[index]!) }));
  }
}

/** Where to go on reading, if the file has only grown since. */
export function bookmarkIn(earlier: Checkpoint | undefined, path: string, { size }: Stats): Bookmark | undefined {
  if (!earlier?.resume || size <= earlier.size || headOf(path, earlier.size) !== earlier.head) return undefined;
  return JSON.parse(earlier.resume);
}

export function checkpointAt(path: string, { size, mtimeMs }: Stats, bookmark: Bookmark | undefined): Checkpoint {
  const resume = bookmark ? JSON.stringify(bookmark) : null;
  return { file: contentHash(path), size, modified: mtimeMs, head: headOf(path, size), resume };
}

export async function saveCheckpoints(store: Store, checkpoints: readonly Checkpoint[]): Promise<void> {
  for (const batch of batchesOf(checkpoints)) {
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
