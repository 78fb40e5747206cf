import { type Stats, statSync } from "node:fs";
import { findProposals } from "../../../evolve/register/proposals.js";
import { findTranscripts } from "../../../hosts/transcripts/find-transcripts.js";
import { readTranscript } from "../../../hosts/transcripts/read-transcript.js";
import { TurnCollector } from "../../../outcomes/turns.js";
import { messageOf, RepertoireError } from "../../../support/errors.js";
import { contentHash } from "../../../support/hash.js";
import type { Workspace } from "../../../workspace/workspace.js";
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

export interface Imported extends Readonly<TurnCounts> {
  /** Transcripts that were read. */
  readonly files: number;
  /** Transcripts that have not changed since the last import. */
  readonly unchanged: number;
  /** Lines that were damaged or over the size limit. */
  readonly skippedLines: number;
  /** Unverified proposals that repeated corrections led to. */
  readonly proposals: readonly { readonly id: string; readonly skill: string }[];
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
export async function importTranscripts(workspace: Workspace, { paths }: ImportOptions = {}): Promise<Imported> {
  const startedAt = Date.now();
  const found = findTranscripts(workspace, paths);
  const store = await workspace.store();
  const counts = { tasks: 0, updated: 0, known: 0, skillUses: 0, errors: 0, interruptions: 0, corrections: 0 };
  const totals = { files: 0, unchanged: 0, skippedLines: 0 };
  const problems: Imported["problems"][number][] = [];
  const turns: HostTurn[] = [];
  const cursors: Cursor[] = [];
  let weight = 0;
  let done = 0;

  const flush = async (): Promise<void> => {
    weight = 0;
    if (turns.length > 0) await storeTurns(workspace, turns.splice(0), counts);
    // A file counts as read only once its tasks and loads are stored.
    await saveCursors(await workspace.store(), cursors.splice(0));
  };

  for await (const { path, named, cursor } of withCursors(store, found)) {
    const onProblem = (error: unknown): void => {
      const foreign = error instanceof RepertoireError && !named;
      problems.push({ path, severity: foreign ? "warning" : "error", message: messageOf(error) });
    };
    const onUnchanged = (): void => void totals.unchanged++;
    for await (const reading of readFile(workspace, path, cursor, { onProblem, onUnchanged })) {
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
    workspace.progress({ activity: "Importing transcripts", done: ++done, total: found.length });
  }
  await flush();
  const proposals = (await findProposals(store, { status: "open" }))
    .filter(({ origin, at }) => origin === "correction" && at >= startedAt)
    .map(({ id, skill }) => ({ id, skill }));
  return { ...totals, ...counts, proposals, problems };
}

/** A fault in the file goes to `onProblem`, so that it is not taken for one in storing what was read. */
async function* readFile(
  workspace: Workspace,
  path: string,
  cursor: Cursor | undefined,
  { onProblem, onUnchanged }: { onProblem: (error: unknown) => void; onUnchanged: () => void },
): AsyncGenerator<Reading> {
  try {
    const stats = statSync(path);
    if (isUnchanged(cursor, stats)) onUnchanged();
    else yield* readTurns(workspace, path, stats, resumptionOf(cursor, path, stats));
  } catch (error) {
    onProblem(error);
  }
}

async function* readTurns(
  workspace: Workspace,
  path: string,
  stats: Stats,
  from?: Resumption,
): AsyncGenerator<Reading> {
  let open: { host: Resumption["host"]; collector: TurnCollector } | undefined;
  const fileTime = Math.floor(stats.mtimeMs);
  const finished = (): HostTurn[] =>
    open?.collector.take().map((turn) => ({ ...turn, host: open!.host, fileTime })) ?? [];

  for await (const { host, events, skipped } of readTranscript(path, workspace.settings, from)) {
    open ??= { host, collector: new TurnCollector(host, contentHash(path), from) };
    for (const { event, offset } of events) open.collector.add(event, offset);
    yield { turns: finished(), skipped };
  }
  const bookmark = open?.collector.end();
  yield { turns: finished(), skipped: 0 };
  yield { cursor: cursorAt(path, stats, open && bookmark && { ...bookmark, host: open.host }) };
}
