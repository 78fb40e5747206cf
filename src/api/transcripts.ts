import type { ForgetOptions, Forgotten } from "../operations/transcripts/forget.js";
import type { Imported, ImportOptions } from "../operations/transcripts/import-transcripts.js";
import type { Stats, StatsOptions } from "../operations/transcripts/stats.js";
import type { Workspace } from "../workspace/workspace.js";

export interface TranscriptsApi {
  /** Reads what is new in the transcripts of Claude Code, Codex and Gemini CLI. */
  importTranscripts(options?: ImportOptions): Promise<Imported>;
  /** Loads, outcomes and tokens saved, by skill. */
  stats(options?: StatsOptions): Promise<Stats>;
  /** Removes stored text for good, and keeps its counts. */
  forget(options: ForgetOptions): Promise<Forgotten>;
}

export function transcriptsApi(workspace: Workspace): TranscriptsApi {
  const load = () =>
    Promise.all([import("../operations/operation.js"), import("../operations/transcripts/operations.js")]);
  return {
    importTranscripts: (options = {}) =>
      load().then(([{ perform }, { importing }]) => perform(workspace, importing, options)),
    forget: (options) => load().then(([{ perform }, { forget }]) => perform(workspace, forget, options)),
    stats: (options = {}) => load().then(([{ perform }, { stats }]) => perform(workspace, stats, options)),
  };
}
