import { DAY_MS } from "../../base/time.js";
import { type Change, findChanges } from "../../library/change-log.js";
import { storedKey } from "../../library/names.js";
import { versionIn } from "../../library/versions.js";
import { skillStatistics, type Tally, type VersionStatistics, versionStatistics } from "../../records/statistics.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Proposal } from "../register/proposals.js";
import { findProposals } from "../register/proposals.js";
import { type FailureGroup, type FailureGroups, type FailurePage, groupFailures } from "./failure-groups.js";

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

export async function skillHistory(workspace: Workspace, name: string): Promise<History> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const skill = await storedKey(workspace, name);
  const changes = await findChanges(store, { skill });
  const [overall] = await skillStatistics(store, { skill, seenOnly: true });
  const profile = changes.length > 0 || overall ? snapshot.find(name) : snapshot.get(name);
  const [sinceChange] = changes[0] ? await skillStatistics(store, { skill, since: changes[0].at, seenOnly: true }) : [];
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
}

export async function listFailures(
  workspace: Workspace,
  {
    skill,
    days,
    limit,
    ...page
  }: FailurePage & { readonly skill?: string; readonly days?: number; readonly limit: number },
): Promise<FailureGroups> {
  const key = skill && (await storedKey(workspace, skill));
  return groupFailures(workspace, { skill: key, since: days && Date.now() - days * DAY_MS }, limit, page);
}
