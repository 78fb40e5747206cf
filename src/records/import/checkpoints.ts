import type { Stats } from "node:fs";
import { batchesOf } from "../../base/collections.js";
import { readBytesAt } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import { fromRow, type RecordOf } from "../../base/store/rows.js";
import type { Store } from "../../base/store/store.js";
import { upsert } from "../../base/store/store.js";
import type { TranscriptFile } from "../../hosts/transcripts/find-transcripts.js";
import type { Bookmark } from "../turns.js";

/** How far one transcript has been imported. */
export type Checkpoint = RecordOf<"transcript_cursors">;

const HEAD_BYTES = 4_096;

/** Each file with its checkpoint, if it was read before. */
export async function* withCheckpoints(
  store: Store,
  files: readonly TranscriptFile[],
): AsyncGenerator<{ file: TranscriptFile; checkpoint?: Checkpoint }> {
  for (const batch of batchesOf(files)) {
    const keys = batch.map(({ path }) => contentHash(path));
    const rows = await store.selectFrom("transcript_cursors").selectAll().where("file", "in", keys).execute();
    const checkpoints = new Map(rows.map((row) => [row.file, fromRow("transcript_cursors", row)]));
    yield* batch.map((file, index) => ({ file, checkpoint: checkpoints.get(keys[index]!) }));
  }
}

/** Where to go on reading, if the file has only grown since. */
export function bookmarkIn(earlier: Checkpoint | undefined, path: string, { size }: Stats): Bookmark | undefined {
  if (!earlier?.resume || size <= earlier.size || headOf(path, earlier.size) !== earlier.head) return undefined;
  return earlier.resume;
}

export function checkpointAt(path: string, { size, mtimeMs }: Stats, resume: Bookmark | undefined): Checkpoint {
  return { file: contentHash(path), size, modified: mtimeMs, head: headOf(path, size), resume };
}

export function saveCheckpoints(store: Store, checkpoints: readonly Checkpoint[]): Promise<void> {
  return upsert(store, "transcript_cursors", "file", checkpoints);
}

function headOf(path: string, size: number): string {
  return contentHash(readBytesAt(path, 0, Math.min(size, HEAD_BYTES)));
}
