import { existsSync } from "node:fs";
import { type Membership, membershipOf } from "../library/team/membership.js";
import type { TeamLink, Workspace } from "../workspace/workspace.js";
import { clientLink } from "./client/client-link.js";
import { messages } from "./messages.js";
import { atMost, type Repetition, repeat } from "./repeat.js";

/** Ties a workspace to its team, if its settings name one. `unlinked` is the same workspace without the tie. */
export function linkToTeam(workspace: Workspace, unlinked: Workspace): TeamLink | undefined {
  const mirror = membershipOf(workspace);
  if (!mirror) return undefined;
  return mirror.kind === "shared" ? sharedLink(unlinked, mirror) : clientLink(workspace, unlinked, mirror);
}

/** A prompt goes on with the copy that is here, and does not wait out a database that is away. */
const ONE_SHOT_WAIT_MS = 2_000;

/** Follows the library in the database. Polling needs no connection that outlives a restart. */
function sharedLink(unlinked: Workspace, mirror: Membership): TeamLink {
  let following: Repetition | undefined;
  let ready: Promise<void> | undefined;

  async function start(): Promise<void> {
    const { followDatabase } = await import("./follow-database.js");
    following = repeat(unlinked.settings.followSeconds, followDatabase(unlinked, mirror), (problem) =>
      unlinked.notice(messages.libraryUnreadable({ problem })),
    );
    await (unlinked.oneShot && existsSync(mirror.skills) ? atMost(ONE_SHOT_WAIT_MS, following.first) : following.first);
  }

  return {
    ready: () => (ready ??= start()),
    async close() {
      await ready;
      ready = Promise.resolve();
      await following?.stop();
    },
  };
}
