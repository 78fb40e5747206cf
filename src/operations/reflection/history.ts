import { z } from "zod";
import { DAY_MS } from "../../base/time.js";
import { type FailureGroup, groupFailures } from "../../evolve/reflect/failure-groups.js";
import type { Proposal } from "../../evolve/register/proposal.js";
import { findProposals } from "../../evolve/register/proposals.js";
import { type Change, findChanges } from "../../library/change-log.js";
import { versionIn } from "../../library/folder-version.js";
import { recordKey } from "../../library/names.js";
import { skillStatistics, type Tally, type VersionStatistics, versionStatistics } from "../../records/statistics.js";
import { skillName } from "../fields.js";
import { defineOperation } from "../operation.js";

const GROUPS_SHOWN = 20;

export interface History {
  readonly skill: string;
  /** The version in the library; null if the skill is archived. */
  readonly version: string | null;
  /** It has run `settledAfter` times in a row without a failure. */
  readonly settled: boolean;
  /** Null before its first recorded task. */
  readonly overall: Tally | null;
  /** Since the latest change; null if it has not run since, or was never changed. */
  readonly sinceChange: Tally | null;
  readonly versions: readonly VersionStatistics[];
  readonly failures: readonly FailureGroup[];
  /** Newest first, like `proposals`. */
  readonly changes: readonly Change[];
  readonly proposals: readonly Proposal[];
}

export const history = defineOperation({
  name: "history",
  summary: "Tell where a skill failed, what was patched, and how it has done since.",
  role: "reviewer",
  input: z.object({ skill: skillName }),
  async run(workspace, { skill: name }): Promise<History> {
    const store = await workspace.store();
    const snapshot = await workspace.catalog.current();
    const skill = recordKey(snapshot, name);
    const changes = await findChanges(store, { skill });
    const [overall] = await skillStatistics(store, { skill });
    const profile = changes.length > 0 || overall ? snapshot.find(name) : snapshot.get(name);
    const [sinceChange] = changes[0] ? await skillStatistics(store, { skill, since: changes[0].at }) : [];
    return {
      skill: profile?.name ?? skill,
      version: profile ? versionIn(profile.path, workspace.settings) : null,
      settled: (overall?.streak ?? 0) >= workspace.settings.settledAfter,
      overall: overall ?? null,
      sinceChange: sinceChange ?? null,
      versions: await versionStatistics(store, skill),
      failures: (await groupFailures(workspace, { skill }, GROUPS_SHOWN)).groups,
      changes,
      proposals: await findProposals(store, { skill }),
    };
  },
});

export const failures = defineOperation({
  name: "failures",
  summary: "Group failures by cause, the largest group first.",
  role: "reviewer",
  input: z.object({
    skill: skillName.optional(),
    days: z.number().positive().optional().describe("Only tasks of the last so many days."),
    limit: z.int().min(1).max(1_000).default(50).describe("The most groups."),
  }),
  async run(workspace, { skill, days, limit }) {
    const scope = {
      skill: skill && recordKey(await workspace.catalog.current(), skill),
      since: days && Date.now() - days * DAY_MS,
    };
    return groupFailures(workspace, scope, limit);
  },
});
