import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { invalid } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import { HostFiles } from "../host-files.js";
import { hostsWith } from "../registry.js";
import { messages } from "./messages.js";

export interface TranscriptFile {
  readonly path: string;
  /** The user named this very file, so it is a fault if it is no transcript. */
  readonly named: boolean;
}

const TRANSCRIPT_NAME = /\.(?:jsonl?|ndjson|jsonl\.zst)$/i;
const MAX_DEPTH = 8;

/** The transcripts at the given paths, or else in every host's own folders. A subagent's come after its parent's. */
export function findTranscripts(environment: Environment, paths: readonly string[] = []): TranscriptFile[] {
  const files = new HostFiles();
  const found = new Map<string, boolean>();
  const visit = (folder: string, depth: number): void => {
    for (const entry of files.entriesIn(folder)) {
      const path = join(folder, entry.name);
      if (entry.isFile() && TRANSCRIPT_NAME.test(entry.name) && !found.has(path)) found.set(path, false);
      if (entry.isDirectory() && depth < MAX_DEPTH && !/^(?:\.git|node_modules|tool-results)$/.test(entry.name)) {
        visit(path, depth + 1);
      }
    }
  };
  const usual = (): string[] =>
    hostsWith("transcripts").flatMap(({ transcripts }) => transcripts.folders(environment, files));
  for (const given of paths.length > 0 ? paths : usual().filter((folder) => files.isFolder(folder))) {
    const path = resolve(environment.cwd, given);
    if (!existsSync(path)) throw invalid(messages.missing({ path }));
    const stats = statSync(path);
    if (stats.isDirectory()) visit(realpathSync(path), 0);
    else if (stats.isFile()) found.set(realpathSync(path), true);
    else throw invalid(messages.notAFile({ path }));
  }
  for (const { path, message } of files.problems) environment.notice(messages.passedOver({ path, problem: message }));
  // "session.jsonl" sorts before "session/subagents/…", and other hosts name their files by time.
  return [...found].sort(([one], [other]) => (one < other ? -1 : 1)).map(([path, named]) => ({ path, named }));
}
