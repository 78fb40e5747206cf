import { type Dirent, existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf, RepertoireError } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import { hostFolders } from "../host-folders.js";

export interface TranscriptFile {
  readonly path: string;
  /** The user named this very file, so it is a fault if it is no transcript. */
  readonly named: boolean;
}

const TRANSCRIPT_NAME = /\.(?:jsonl?|ndjson|jsonl\.zst)$/i;
const MAX_DEPTH = 8;

type Place = Pick<Environment, "cwd" | "userHome" | "variables" | "notice">;

/** The transcripts at the given paths, or else in every host's own folders. A subagent's come after its parent's. */
export function findTranscripts(environment: Place, paths: readonly string[] = []): TranscriptFile[] {
  const found = new Map<string, boolean>();
  const visit = (folder: string, depth: number): void => {
    for (const entry of entriesOf(folder, environment)) {
      const path = join(folder, entry.name);
      if (entry.isFile() && TRANSCRIPT_NAME.test(entry.name) && !found.has(path)) found.set(path, false);
      if (entry.isDirectory() && depth < MAX_DEPTH && !/^(?:\.git|node_modules|tool-results)$/.test(entry.name)) {
        visit(path, depth + 1);
      }
    }
  };
  for (const given of paths.length > 0 ? paths : transcriptFolders(environment)) {
    const path = resolve(environment.cwd, given);
    if (!existsSync(path)) throw new RepertoireError("invalid", `There is no file or folder at ${path}.`);
    const stats = statSync(path);
    if (stats.isDirectory()) visit(realpathSync(path), 0);
    else if (stats.isFile()) found.set(realpathSync(path), true);
    else throw new RepertoireError("invalid", `${path} is a pipe or a device. Save it to a file, and import that.`);
  }
  // "session.jsonl" sorts before "session/subagents/…", and Codex names its files by time.
  return [...found].sort(([one], [other]) => (one < other ? -1 : 1)).map(([path, named]) => ({ path, named }));
}

function transcriptFolders(environment: Place): string[] {
  const { claude, codex, gemini: geminiHome } = hostFolders(environment);
  const gemini = join(geminiHome, "tmp");
  return [
    join(claude, "projects"),
    join(codex, "sessions"),
    join(codex, "archived_sessions"),
    ...(existsSync(gemini) ? entriesOf(gemini, environment) : []).map(({ name }) => join(gemini, name, "chats")),
  ].filter((folder) => existsSync(folder));
}

function entriesOf(folder: string, { notice }: Place): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    notice(`${folder} was passed over: ${messageOf(error)}`);
    return [];
  }
}
