import { existsSync } from "node:fs";
import type { Membership } from "../library/team/membership.js";
import type { TeamLink } from "../workspace/team-link.js";
import type { Workspace } from "../workspace/workspace.js";
import { atMost, type Repetition, repeat } from "./repeat.js";

/** A prompt goes on with the copy that is here, and does not wait out a database that is away. */
const ONE_SHOT_WAIT_MS = 2_000;

/** Follows the library in the database. Looking again and again needs no connection that outlives a restart. */
export function sharedLink(bare: Workspace, mirror: Membership): TeamLink {
  let following: Repetition | undefined;
  let ready: Promise<void> | undefined;

  async function start(): Promise<void> {
    const { followDatabase } = await import("./follow-database.js");
    following = repeat(bare.settings.followSeconds, followDatabase(bare, mirror), (problem) =>
      bare.notice(`Using the skills as they last were, since the shared library cannot be read: ${problem}`),
    );
    await (bare.oneShot && existsSync(mirror.skills) ? atMost(ONE_SHOT_WAIT_MS, following.first) : following.first);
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
