import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { hasKind, textOf } from "../../base/errors.js";
import { makePrivateFolder } from "../../base/files.js";
import { contentHash } from "../../base/hash.js";
import type { Environment } from "../../base/settings/environment.js";
import { withFolderLock } from "../../base/store/folder-lock.js";
import { type Split, writeSplits } from "../../library/serving.js";
import type { Membership } from "../../library/team/membership.js";
import { outboxOf } from "../../library/team/membership.js";
import { type Listing, swapIn, type UpdateOptions, updateMirror } from "../../library/team/mirror.js";
import { versionFolder } from "../../library/versions.js";
import { drainJournal, type JournalEntry, waitingIn } from "../../records/journal.js";
import type { Workspace } from "../../workspace/workspace.js";
import { callsOf } from "../exchange/wire.js";
import { messages } from "../messages.js";
import { type TeamCall, teamSkills } from "./call-server.js";

/** Brings the copy of the server's skills, and of its candidates on probation, up to date. It returns their stamp. */
export function copySkills(
  workspace: Workspace,
  mirror: Membership,
  call: TeamCall,
  options: UpdateOptions,
): Promise<string> {
  const source = teamSkills(call);
  async function list(): Promise<Listing> {
    const listing = await source.list();
    const splits: Split[] = [];
    for (const split of listing.probations) {
      const folder = versionFolder(mirror.folder, contentHash(split.candidate));
      if (!existsSync(folder)) {
        const [files] = await source.read([split]);
        makePrivateFolder(dirname(folder));
        swapIn(mirror, folder, files);
      }
      splits.push({ ...split, folder });
    }
    writeSplits(mirror.folder, splits);
    return listing;
  }
  return updateMirror(workspace, mirror, { ...source, list }, options);
}

const RECORDS_PER_CALL = 500;

/** Sends what waits in the outbox, and counts it. A file leaves only once the server has stored all of it. */
export async function deliverRecords(environment: Environment, call: TeamCall, signal?: AbortSignal): Promise<number> {
  const outbox = outboxOf(environment);
  if (waitingIn(outbox).length === 0) return 0;
  let delivered = 0;

  /** A record that the server will never take must not hold up those behind it. */
  async function send(kind: keyof JournalEntry, records: readonly unknown[]): Promise<void> {
    try {
      await call("team/deliver", { [kind]: records });
      delivered += records.length;
    } catch (error) {
      if (!hasKind(error, "invalid")) throw error;
      if (records.length === 1) return environment.notice(messages.recordStays({ problem: textOf(error) }));
      await send(kind, records.slice(0, records.length / 2));
      await send(kind, records.slice(records.length / 2));
    }
  }

  async function sendEntry(entry: JournalEntry): Promise<void> {
    for (const kind of ["requests", "tasks"] as const) {
      for (const records of callsOf<unknown>(entry[kind], RECORDS_PER_CALL)) await send(kind, records);
    }
  }

  // One sender at a time, or an earlier state of a task could arrive after a later one.
  await withFolderLock(outbox, () => drainJournal(outbox, sendEntry, environment.notice), signal);
  return delivered;
}
