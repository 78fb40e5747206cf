import { installerOf, isMachineMade, pinnedSkills } from "../../library/provenance.js";
import { parseFiles } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Workspace } from "../../workspace/workspace.js";
import { addedLines, changedFiles, differenceOf, type FolderDiff } from "./difference.js";
import type { Proposal } from "./proposals.js";

/** Why a proposal may not register itself, however good its evidence. `apply` lifts only the last reason. */
export async function reasonsForReview(workspace: Workspace, proposal: Proposal, apply = false): Promise<string[]> {
  if (proposal.kind === "instructions") return [`it changes ${proposal.skill}`];
  const store = await workspace.store();
  const profile = (await workspace.catalog.current()).withKey(proposal.key);
  const reasons = widenedRights(await differenceOf(store, proposal), proposal.key);
  if (proposal.kind === "merge") reasons.push("it archives another skill");
  const installer = profile && installerOf(workspace, profile);
  if (installer) reasons.push(`it is installed by ${installer}, whose next update will replace it`);
  if (profile && (await pinnedSkills(store)).has(profile.key)) reasons.push("the skill is pinned");

  const { approval } = workspace.settings;
  if (apply || approval === "all") return reasons;
  if (approval === "none") reasons.push("the approval setting asks for review");
  else if (profile && !(await isMachineMade(workspace, profile))) reasons.push("a person wrote or edited the skill");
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

function widenedRights(difference: FolderDiff, key: string): string[] {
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
    scripts.length > 0 && `it adds or changes a script (${scripts.join(", ")})`,
    tools.length > 0 && `it asks for further tools (${tools.join(", ")})`,
    before?.fields.tools.length && after.fields.tools.length === 0 && "it lifts the skill's limit on tools",
    fields.length > 0 && `it sets ${fields.join(", ")}`,
    runsOnLoad && "it may add a command that runs when the skill loads",
    after.fields.resident && !before?.fields.resident && "it makes the skill resident",
    before?.fields.manualOnly && !after.fields.manualOnly && "it lets a manual-only skill load unasked",
  ].filter((reason) => typeof reason === "string");
}
