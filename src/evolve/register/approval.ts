import type { Message } from "../../base/messages/message.js";
import { installerOf, isMachineMade, pinnedSkills } from "../../library/provenance.js";
import { parseFiles } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "./approval-messages.js";
import { addedLines, changedFiles, differenceOf, type FolderDiff } from "./difference.js";
import type { Proposal } from "./proposals.js";

/** Why a proposal may not register itself, however good its evidence. `apply` lifts only the last reason. */
export async function reasonsForReview(workspace: Workspace, proposal: Proposal, apply = false): Promise<Message[]> {
  if (proposal.kind === "instructions") return [messages.instructions({ skill: proposal.skill })];
  const store = await workspace.store();
  const profile = (await workspace.catalog.current()).withKey(proposal.key);
  const reasons = widenedRights(await differenceOf(store, proposal), proposal.key);
  if (proposal.kind === "merge") reasons.push(messages.merge());
  const installer = profile && installerOf(workspace, profile);
  if (installer) reasons.push(messages.installed({ installer }));
  if (profile && (await pinnedSkills(store)).has(profile.key)) reasons.push(messages.pinned());
  if (proposal.probation && proposal.status === "open") reasons.push(messages.afterProbation());

  const { approval } = workspace.settings;
  if (apply || approval === "all") return reasons;
  if (approval === "none") reasons.push(messages.setting());
  else if (profile && !(await isMachineMade(workspace, profile))) reasons.push(messages.humanWritten());
  return reasons;
}

const PROSE_OR_PICTURE = /\.(?:md|markdown|txt|rst|csv|tsv|png|jpe?g|gif|webp)$|^(?:references|evals)\/.*\.json$/i;

/** Whatever is not plainly prose may be run by something. */
const mayRun = ({ path, executable, content }: SkillFile): boolean =>
  /^scripts\//i.test(path) ||
  content.subarray(0, 2).toString() === "#!" ||
  (!PROSE_OR_PICTURE.test(path) && (executable || !/^licen[cs]e$/i.test(path)));

/** Frontmatter by which a host runs commands or hands out rights. */
const PRIVILEGED_FIELDS = ["hooks", "mcpServers", "mcp-servers", "permissionMode", "shell", "agent"];

function widenedRights(difference: FolderDiff, key: string): Message[] {
  const scripts = changedFiles(difference).flatMap(({ after }) => (after && mayRun(after) ? [after.path] : []));
  const before = difference.before.length > 0 ? parseFiles(difference.before, key) : undefined;
  const after = parseFiles(difference.after, key);
  const tools = after.fields.tools.filter((tool) => !before?.fields.tools.includes(tool));
  const fields = PRIVILEGED_FIELDS.filter(
    (name) =>
      after.frontmatter[name] && JSON.stringify(after.frontmatter[name]) !== JSON.stringify(before?.frontmatter[name]),
  );
  // A host may run !`command`, and a block fenced with ```!, as it loads a skill.
  const added = addedLines(before?.body ?? "", after.body);
  const runsOnLoad = added.some((line) => /(?:^|\s)!`/.test(line)) || (added.length > 0 && /```!/.test(after.body));
  return [
    scripts.length > 0 && messages.scripts({ scripts }),
    tools.length > 0 && messages.tools({ tools }),
    before?.fields.tools.length && after.fields.tools.length === 0 && messages.anyTool(),
    fields.length > 0 && messages.fields({ fields }),
    runsOnLoad && messages.runsOnLoad(),
    after.fields.resident && !before?.fields.resident && messages.resident(),
    before?.fields.manualOnly && !after.fields.manualOnly && messages.unasked(),
  ].filter((reason) => typeof reason === "object");
}
