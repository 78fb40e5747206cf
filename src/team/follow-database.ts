import { publishProbation } from "../evolve/probation/publish.js";
import type { Membership } from "../library/team/membership.js";
import { updateMirror } from "../library/team/mirror.js";
import { sharedSkills } from "../library/team/shared-skills.js";
import type { Workspace } from "../workspace/workspace.js";
import { followFeedback } from "./follow-feedback.js";

/** Gives one look at the database, which brings this home's skills, probations and feedback up to date. */
export function followDatabase(workspace: Workspace, mirror: Membership): () => Promise<void> {
  const learn = followFeedback(workspace, mirror);
  const serve = followSkills(workspace, mirror);
  return () => serve().then(learn);
}

function followSkills(workspace: Workspace, mirror: Membership): () => Promise<void> {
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
