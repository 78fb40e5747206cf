import { statSync } from "node:fs";
import { RepertoireError, textOf } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import type { Text } from "../../base/messages/message.js";
import { findTranscripts, type TranscriptFile } from "../../hosts/transcripts/find-transcripts.js";
import { readTranscript } from "../../hosts/transcripts/read-transcript.js";
import { messages } from "../messages.js";
import type { Recorder } from "../recorder.js";
import { type Turn, TurnCollector } from "../turns.js";
import { bookmarkIn, type Checkpoint, checkpointAt, saveCheckpoints, withCheckpoints } from "./checkpoints.js";
import { storeTurns, type TurnCounts } from "./store-turns.js";

export interface ImportOptions {
  /** Transcript files, or folders of them. Default: the hosts' own folders. */
  readonly paths?: readonly string[];
}

export interface ImportCounts extends TurnCounts {
  /** Transcripts that were read. */
  files: number;
  /** Transcripts that have not changed since the last import. */
  unchanged: number;
  /** Lines that were damaged or over the size limit. */
  skippedLines: number;
  /** Files that gave nothing. In a folder, a file that is no transcript is only a warning. */
  readonly problems: { readonly path: string; readonly severity: "error" | "warning"; readonly message: Text }[];
}

/** Turns and their actions that are stored together: enough to be quick, few enough to bound memory. */
const BATCH_WEIGHT = 3_000;
const TURN_WEIGHT = 10;

/** Reads what is new in the hosts' transcripts. It can be stopped at any point and run again. */
export async function importTranscripts(recorder: Recorder, { paths }: ImportOptions = {}): Promise<ImportCounts> {
  const found = findTranscripts(recorder, paths);
  const recordLimit = recorder.settings.maxTranscriptRecordBytes;
  const turnCounts = { tasks: 0, updated: 0, known: 0, skillUses: 0, errors: 0, interruptions: 0, corrections: 0 };
  const counts: ImportCounts = { files: 0, unchanged: 0, skippedLines: 0, ...turnCounts, problems: [] };
  const turns: Turn[] = [];
  const checkpoints: Checkpoint[] = [];
  let weight = 0;
  let done = 0;

  async function flush(): Promise<void> {
    weight = 0;
    if (turns.length > 0) await storeTurns(recorder, turns.splice(0), counts);
    // A file counts as read only once its tasks and loads are stored.
    await saveCheckpoints(await recorder.store(), checkpoints.splice(0));
  }

  /** A generator, so that a fault in storing its turns is not caught as one in the file. */
  async function* newTurnsIn({ path, named }: TranscriptFile, checkpoint?: Checkpoint): AsyncGenerator<Turn> {
    try {
      const stats = statSync(path);
      if (checkpoint?.size === stats.size && checkpoint.modified === stats.mtimeMs) return void counts.unchanged++;
      const from = bookmarkIn(checkpoint, path, stats);
      let collector: TurnCollector | undefined;
      for await (const { host, events, skipped } of readTranscript(path, recordLimit, from)) {
        collector ??= new TurnCollector({ host, session: contentHash(path), at: Math.floor(stats.mtimeMs) }, from);
        for (const { event, offset } of events) collector.add(event, offset);
        counts.skippedLines += skipped;
        yield* collector.take();
      }
      const bookmark = collector?.end();
      yield* collector?.take() ?? [];
      checkpoints.push(checkpointAt(path, stats, bookmark));
      counts.files++;
    } catch (error) {
      const severity = error instanceof RepertoireError && !named ? "warning" : "error";
      counts.problems.push({ path, severity, message: textOf(error) });
    }
  }

  for await (const { file, checkpoint } of withCheckpoints(await recorder.store(), found)) {
    for await (const turn of newTurnsIn(file, checkpoint)) {
      turns.push(turn);
      weight += TURN_WEIGHT + turn.task.actions.length + turn.task.task.length / 1_000;
      if (weight >= BATCH_WEIGHT) await flush();
    }
    recorder.progress({ activity: messages.importing(), done: ++done, total: found.length });
  }
  await flush();
  return counts;
}
