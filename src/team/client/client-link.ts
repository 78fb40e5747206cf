import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../../base/errors.js";
import { makePrivateFolder } from "../../base/files.js";
import { sentences } from "../../base/messages/catalogue.js";
import type { Message, Text } from "../../base/messages/message.js";
import { packagePath } from "../../base/package-files.js";
import { startInBackground } from "../../base/processes.js";
import { type Membership, outboxOf } from "../../library/team/membership.js";
import { mirroredStamp } from "../../library/team/mirror.js";
import { waitingIn, writeJournal } from "../../records/journal.js";
import type { TeamLink, Workspace } from "../../workspace/workspace.js";
import { messages } from "../messages.js";
import { atMost, type Repetition, repeat } from "../repeat.js";
import type { TeamCall } from "./call-server.js";
import { outgoingRecords } from "./outgoing-records.js";

/** How long a command waits at its end for an exchange, and a prompt for the very first copy. */
const WAIT_MS = 2_000;

/** Follows a team server. Routing reads only the local copy, and records wait in the outbox. */
export function clientLink(workspace: Workspace, unlinked: Workspace, mirror: Membership): TeamLink {
  const { settings, oneShot } = workspace;
  const stop = new AbortController();
  const triedFile = join(mirror.folder, "tried");
  const loops: Repetition[] = [];
  let ready: Promise<void> | undefined;
  let seen: string | undefined;

  // Imported when needed, as most prompts make no call.
  const sync = (): Promise<typeof import("./sync.js")> => import("./sync.js");
  const call = async (): Promise<TeamCall> => (await import("./call-server.js")).serverCall(settings, stop.signal);
  const isDue = (): boolean =>
    Math.abs(Date.now() - (statSync(triedFile, { throwIfNoEntry: false })?.mtimeMs ?? 0)) >
    settings.teamSyncSeconds * 1_000;

  function noteTry(): void {
    makePrivateFolder(mirror.folder);
    writeFileSync(triedFile, "");
  }

  async function copy(): Promise<void> {
    if (!oneShot) noteTry();
    const stamp = await (await sync()).copySkills(unlinked, mirror, await call(), { signal: stop.signal });
    if (stamp !== seen) unlinked.catalog.invalidate();
    seen = stamp;
  }

  async function deliver(): Promise<void> {
    if (waitingIn(workspace.home).length > 0) await workspace.store();
    await (await sync()).deliverRecords(workspace, await call(), stop.signal);
  }

  function report(what: Message): (problem: Text) => void {
    return (problem) => {
      if (!stop.signal.aborted) workspace.notice(sentences(what, problem));
    };
  }
  const undelivered = report(messages.recordsWait());

  async function start(): Promise<void> {
    const hasCopy = mirroredStamp(mirror) !== undefined;
    if (oneShot && (hasCopy || !isDue())) return;
    const copying = repeat(settings.teamSyncSeconds, copy, report(messages.staleSkills()));
    loops.push(copying);
    if (!hasCopy) await (oneShot ? atMost(WAIT_MS, copying.first) : copying.first);
    if (!oneShot) loops.push(repeat(settings.teamSyncSeconds, deliver, undelivered));
  }

  /** A process that answers one prompt leaves the exchange to another. */
  function exchangeInBackground(): void {
    noteTry();
    const env = {
      ...workspace.variables,
      REPERTOIRE_TEAM_SERVER: settings.teamServer,
      REPERTOIRE_TEAM_TOKEN: settings.teamToken,
      REPERTOIRE_TEAM_RECORDS: settings.teamRecords,
    };
    const folders = settings.skills.flatMap((folder) => ["--skills", folder]);
    const command = ["team", "sync", "--quick", "--home", workspace.home, ...folders];
    startInBackground(
      [packagePath("dist", "repertoire.cjs"), ...command],
      { cwd: workspace.cwd, env },
      () => undefined,
    );
  }

  return {
    ready: () => (ready ??= start()),
    kept(entry) {
      const outgoing = outgoingRecords(entry, settings.teamRecords, mirror);
      if (outgoing.requests.length + outgoing.tasks.length > 0) writeJournal(outboxOf(workspace), outgoing);
    },
    async close() {
      if (!ready || stop.signal.aborted) return;
      await ready;
      const ended = Promise.all(loops.map((loop) => loop.stop())).then(() =>
        oneShot ? undefined : deliver().catch((error: unknown) => undelivered(textOf(error))),
      );
      const inTime = await Promise.race([ended.then(() => true), atMost(WAIT_MS, ended)]);
      stop.abort();
      await ended;
      if (oneShot ? isDue() : !inTime) exchangeInBackground();
    },
  };
}
