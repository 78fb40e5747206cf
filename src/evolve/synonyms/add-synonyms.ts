import { readSkillFiles } from "../../library/skill-files.js";
import type { Workspace } from "../../workspace/workspace.js";
import { patchFiles } from "../generate/draft.js";
import { openProposal } from "../register/open-proposal.js";
import { approveProposal } from "../register/review.js";

export interface AddedSynonyms {
  readonly skill: string;
  readonly synonyms: readonly string[];
  /** The proposal that carries the change. */
  readonly proposal: string;
  /** False if the checks refused it, as when it would draw requests away from another skill. */
  readonly registered: boolean;
  readonly reason: string;
}

/** Writes synonyms into a skill on its author's word, as a change that `rollback` undoes. */
export async function addSynonyms(
  workspace: Workspace,
  name: string,
  synonyms: readonly string[],
): Promise<AddedSynonyms> {
  const profile = (await workspace.catalog.current()).get(name);
  const before = readSkillFiles(profile.path, workspace.settings);
  const { proposal } = await openProposal(workspace, {
    skill: profile.name,
    files: patchFiles(before, [{ kind: "add-synonyms", synonyms }]),
    summary: `Add the synonyms ${synonyms.join(", ")}.`,
    origin: "propose",
  });
  const { id, registered, reason } =
    proposal.status === "rejected" ? proposal : await approveProposal(workspace, proposal.id);
  return { skill: profile.name, synonyms, proposal: id, registered, reason };
}
