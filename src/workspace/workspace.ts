import type { Router } from "../load/routing.js";
import type { JournalEntry } from "../records/journal.js";
import type { Recorder } from "../records/recorder.js";

/** One library with its indexes and records: what every operation works on. */
export interface Workspace extends Recorder {
  readonly router: Router;
  /** Who is acting: named on every change to the library. A server passes `{...workspace, actor}` for each caller. */
  readonly actor: string;
  /** The library of a session that was drawn for a new skill on probation. */
  libraryFor?(session: string): Pick<Workspace, "catalog" | "router"> | undefined;
  close(): Promise<void>;
}

/** The workspace as one conversation sees it. */
export function inSession(workspace: Workspace, session: string | undefined): Workspace {
  const library = session && workspace.libraryFor?.(session);
  return library ? { ...workspace, ...library } : workspace;
}

/** Keeps a workspace in step with its team. */
export interface TeamLink {
  /** Starts following the team, and settles when the copy of its skills may be read. It never fails. */
  ready(): Promise<void>;
  /** Hears the records that were just stored. */
  kept?(entry: JournalEntry): void;
  close(): Promise<void>;
}

/** `unlinked` is the workspace with a catalog that does not wait for the link, and a store that drains no journal. */
export type TeamLinker = (workspace: Workspace, unlinked: Workspace) => TeamLink | undefined;
