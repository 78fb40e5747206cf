import { publishProbation } from "../evolve/probation/publish.js";
import type { Membership } from "../library/team/membership.js";
import { updateMirror } from "../library/team/mirror.js";
import { sharedSkills } from "../library/team/shared-skills.js";
import type { Workspace } from "../workspace/workspace.js";

/** Gives one look at the database, which brings this home's skills and probations up to date. */
export function followDatabase(workspace: Workspace, mirror: Membership): () => Promise<void> {
  let seen: string | undefined;
  return async () => {
    const store = await workspace.store();
    const mark = await updateMirror(workspace, mirror, sharedSkills(store));
    const probations = await store
      .selectFrom("proposals")
      .select(["id", "probation"])
      .where("status", "=", "probation")
      .orderBy("id")
      .execute();
    const state = JSON.stringify([mark, probations]);
    if (state === seen) return;
    workspace.catalog.invalidate();
    await publishProbation(workspace);
    seen = state;
  };
}
