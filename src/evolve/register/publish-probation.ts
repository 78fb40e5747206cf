import { readSplits, type Split, writeSplits } from "../../library/serving.js";
import { checkoutVersion, versionIn } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findProposals } from "./proposals.js";
import { NO_SKILL } from "./serve-probation.js";

/** Copies the running probations from the database to where `serveSkill` reads them. */
export async function publishProbation(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const published = readSplits(workspace.home);
  const splits: Split[] = [];
  for (const { key, parent, candidate, probation } of await findProposals(store, { status: "probation" })) {
    const profile = snapshot.withKey(key);
    // A skill of another project is not in this library, and keeps the entry that it has.
    const parentHash =
      profile && versionIn(profile.path, workspace.settings) === parent
        ? profile.contentHash
        : published.find((split) => split.candidate === candidate)?.parentHash;
    if (!probation || (parent && !parentHash)) continue;
    const folder = await checkoutVersion(store, workspace.home, candidate);
    const beside = { parent: parent ?? NO_SKILL, parentHash: parentHash ?? NO_SKILL };
    splits.push({ skill: key, ...beside, candidate, folder, share: probation.share });
  }
  writeSplits(workspace.home, splits);
}
