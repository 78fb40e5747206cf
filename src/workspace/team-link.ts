import type { JournalEntry } from "../records/journal.js";
import type { Workspace } from "./workspace.js";

/** Keeps a workspace in step with its team. */
export interface TeamLink {
  /** Starts following the team, and settles when the copy of its skills may be read. It never fails. */
  ready(): Promise<void>;
  /** Hears the records that were just stored. */
  kept?(entry: JournalEntry): void;
  close(): Promise<void>;
}

/** `bare` is the workspace with a catalog that does not wait for the link, and a store that drains no journal. */
export type TeamLinker = (workspace: Workspace, bare: Workspace) => TeamLink | undefined;
