import { join } from "node:path";
import { readTextIfPresent } from "../../base/files.js";
import { inScratch } from "../../base/scratch.js";
import { parseFiles } from "../../library/read-skill.js";
import { writeSkillFiles } from "../../library/skill-files.js";
import { versionOf } from "../../library/versions.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { changedFiles, differenceOf } from "../register/difference.js";
import { proposeInstruction } from "../register/instructions.js";
import { openProposal } from "../register/open-proposal.js";
import { type Proposal, updateProposal } from "../register/proposals.js";

/** Lets a person edit a proposal's files, and gives the proposal that replaces it. One that is refused replaces nothing. */
export async function editProposal(
  workspace: Workspace,
  proposal: Proposal,
  edit: (paths: string[]) => void,
): Promise<Proposal> {
  const store = await workspace.store();
  const difference = await differenceOf(store, proposal);
  const changed = changedFiles(difference).flatMap(({ after }) => after ?? []);
  const files = await inScratch(async (folder) => {
    writeSkillFiles(folder, changed);
    edit(changed.map(({ path }) => join(folder, path)));
    return difference.after.map((file) =>
      changed.includes(file)
        ? { ...file, content: Buffer.from(readTextIfPresent(join(folder, file.path)) ?? "") }
        : file,
    );
  });
  if (
    versionOf(files) === proposal.candidate ||
    files.some((file) => file.content.length === 0 && !difference.after.includes(file))
  )
    return proposal;

  const { kind, key, skill, folder, parent, summary, evidence, related, quotes } = proposal;
  const draft = { summary, evidence, related, quotes, idea: proposal.idea ?? undefined, origin: "propose" };
  const name = kind === "new-skill" ? skillKey(parseFiles(files, skill).fields.name) : key;
  const edited =
    kind === "instructions"
      ? await proposeInstruction(workspace, { ...draft, skill, folder, line: files[0]!.content.toString() })
      : (await openProposal(workspace, { ...draft, skill: name, parent, files }, { isRewrite: true })).proposal;
  if (edited.status !== "open" || edited.id === proposal.id) {
    workspace.notice(`The edit was not taken. ${edited.reason}`);
    return proposal;
  }
  await updateProposal(store, proposal, { status: "outdated", reason: `It was edited into proposal ${edited.id}.` });
  return edited;
}
