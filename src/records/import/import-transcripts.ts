import { type Stats, statSync } from "node:fs";
import { messageOf, RepertoireError } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import { findTranscripts } from "../../hosts/transcripts/find-transcripts.js";
import { readTranscript } from "../../hosts/transcripts/read-transcript.js";
import type { Recorder } from "../recorder.js";
import { TurnCollector } from "../turns.js";
import {
  type Cursor,
  cursorAt,
  isUnchanged,
  type Resumption,
  resumptionOf,
  saveCursors,
  withCursors,
} from "./cursors.js";
import { type HostTurn, storeTurns, type TurnCounts } from "./store-turns.js";

export interface ImportOptions {
  /** Transcript files, or folders of them. Default: the folders of Claude Code, Codex and Gemini CLI. */
  readonly paths?: readonly string[];
}

export interface ImportCounts extends Readonly<TurnCounts> {
  /** Transcripts that were read. */
  readonly files: number;
  /** Transcripts that have not changed since the last import. */
  readonly unchanged: number;
  /** Lines that were damaged or over the size limit. */
  readonly skippedLines: number;
  /** Files that gave nothing. In a folder, a file that is no transcript is only a warning. */
  readonly problems: readonly {
    readonly path: string;
    readonly severity: "error" | "warning";
    readonly message: string;
  }[];
}

type Reading = { readonly turns: readonly HostTurn[]; readonly skipped: number } | { readonly cursor: Cursor };

/** Turns and their actions that are stored together: enough to be quick, few enough to bound memory. */
const BATCH_WEIGHT = 3_000;
const TURN_WEIGHT = 10;

/** Reads what is new in the hosts' transcripts. It can be stopped at any point and run again. */
export async function importTranscripts(recorder: Recorder, { paths }: ImportOptions = {}): Promise<ImportCounts> {
  const found = findTranscripts(recorder, paths);
  const store = await recorder.store();
  const counts = { tasks: 0, updated: 0, known: 0, skillUses: 0, errors: 0, interruptions: 0, corrections: 0 };
  const totals = { files: 0, unchanged: 0, skippedLines: 0 };
  const problems: ImportCounts["problems"][number][] = [];
  const turns: HostTurn[] = [];
  const cursors: Cursor[] = [];
  let weight = 0;
  let done = 0;

  const flush = async (): Promise<void> => {
    weight = 0;
    if (turns.length > 0) await storeTurns(recorder, turns.splice(0), counts);
    // A file counts as read only once its tasks and loads are stored.
    await saveCursors(await recorder.store(), cursors.splice(0));
  };

  for await (const { path, named, cursor } of withCursors(store, found)) {
    const onProblem = (error: unknown): void => {
      const foreign = error instanceof RepertoireError && !named;
      problems.push({ path, severity: foreign ? "warning" : "error", message: messageOf(error) });
    };
    const onUnchanged = (): void => void totals.unchanged++;
    for await (const reading of readFile(recorder, path, cursor, { onProblem, onUnchanged })) {
      if ("cursor" in reading) {
        cursors.push(reading.cursor);
        totals.files++;
        continue;
      }
      totals.skippedLines += reading.skipped;
      for (const turn of reading.turns) {
        turns.push(turn);
        weight += TURN_WEIGHT + turn.actions.length + turn.prompt.length / 1_000;
        if (weight >= BATCH_WEIGHT) await flush();
      }
    }
    recorder.progress({ activity: "Importing transcripts", done: ++done, total: found.length });
  }
  await flush();
  return { ...totals, ...counts, problems };
}

/** A fault in the file goes to `onProblem`, so that it is not taken for one in storing what was read. */
async function* readFile(
  recorder: Recorder,
  path: string,
  cursor: Cursor | undefined,
  { onProblem, onUnchanged }: { onProblem: (error: unknown) => void; onUnchanged: () => void },
): AsyncGenerator<Reading> {
  try {
    const stats = statSync(path);
    if (isUnchanged(cursor, stats)) onUnchanged();
    else yield* readTurns(recorder, path, stats, resumptionOf(cursor, path, stats));
  } catch (error) {
    onProblem(error);
  }
}

async function* readTurns(recorder: Recorder, path: string, stats: Stats, from?: Resumption): AsyncGenerator<Reading> {
  let open: { host: Resumption["host"]; collector: TurnCollector } | undefined;
  const fileTime = Math.floor(stats.mtimeMs);
  const finished = (): HostTurn[] =>
    open?.collector.take().map((turn) => ({ ...turn, host: open!.host, fileTime })) ?? [];

  for await (const { host, events, skipped } of readTranscript(path, recorder.settings, from)) {
    open ??= { host, collector: new TurnCollector(host, contentHash(path), from) };
    for (const { event, offset } of events) open.collector.add(event, offset);
    yield { turns: finished(), skipped };
  }
  const bookmark = open?.collector.end();
  yield { turns: finished(), skipped: 0 };
  yield { cursor: cursorAt(path, stats, open && bookmark && { ...bookmark, host: open.host }) };
}
