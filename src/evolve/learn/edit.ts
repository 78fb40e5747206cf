import { join } from "node:path";
import { readTextIfPresent } from "../../base/files.js";
import { inScratch } from "../../base/scratch.js";
import { writeSkillFiles } from "../../library/skill-files.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Proposal } from "../register/proposals.js";
import { reviseProposal } from "../register/revise.js";
import { showProposal } from "../register/show.js";

/**
 * Lends `edit` the files that a proposal changes, and gives the proposal that replaces it.
 *
 * @param refused The texts of an edit that was refused, by path. The next edit starts from them.
 */
export async function editProposal(
  workspace: Workspace,
  { id }: Pick<Proposal, "id">,
  edit: (paths: string[]) => void,
  refused: Map<string, string>,
): Promise<Proposal> {
  const { files, state } = await showProposal(workspace, id);
  const edited = await inScratch(async (folder) => {
    writeSkillFiles(
      folder,
      files.map(({ path, text }) => ({ path, content: Buffer.from(refused.get(path) || text), executable: false })),
    );
    edit(files.map(({ path }) => join(folder, path)));
    return files.map(({ path }) => ({ path, text: readTextIfPresent(join(folder, path)) ?? "" }));
  });
  for (const { path, text } of edited) refused.set(path, text.trim() && text);
  const successor = await reviseProposal(workspace, id, edited, { seen: state });
  refused.clear();
  return successor;
}
