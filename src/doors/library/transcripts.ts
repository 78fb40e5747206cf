import type { Stats, StatsOptions } from "../../doctor/stats.js";
import type { Imported } from "../../evolve/observe/import.js";
import { perform } from "../../operations/operation.js";
import type { ImportOptions } from "../../records/import/import-transcripts.js";
import type { ForgetOptions, Forgotten } from "../../upkeep/forget/forget.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/transcripts/operations.js")> =>
  import("../../operations/transcripts/operations.js");

export interface TranscriptsApi {
  /** Reads what is new in the transcripts of Claude Code, Codex and Gemini CLI. */
  importTranscripts(options?: ImportOptions): Promise<Imported>;
  /** Loads, outcomes and tokens saved, by skill. */
  stats(options?: StatsOptions): Promise<Stats>;
  /** Removes stored text for good, and keeps its counts. */
  forget(options: ForgetOptions): Promise<Forgotten>;
}

export function transcriptsApi(workspace: Workspace): TranscriptsApi {
  return {
    importTranscripts: async (options = {}) => perform(workspace, (await operations()).importing, options),
    forget: async (options) => perform(workspace, (await operations()).forget, options),
    stats: async (options = {}) => perform(workspace, (await operations()).stats, options),
  };
}
