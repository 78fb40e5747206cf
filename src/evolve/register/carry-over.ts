import { tryOr } from "../../base/errors.js";
import { findChanges } from "../../library/change-log.js";
import { textOf } from "../../library/read-skill.js";
import { skillFilesIn, storeFiles, versionOf } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { addedLines, changedFiles, differenceOf, rebase } from "./difference.js";
import { findProposals, type Proposal, updateProposal } from "./proposals.js";

const EDITED = "The skill was edited, and this still fits. It has not been verified on the new text.";

/**
 * Moves a waiting proposal onto its skill's present text, under the same id. It comes back unchanged if an edit
 * touched the lines that it changes, or has made its change already.
 */
export async function carryOver(workspace: Workspace, proposal: Proposal): Promise<Proposal> {
  const { key, parent, status } = proposal;
  const profile = (await workspace.catalog.current()).withKey(key);
  if (!parent || !profile || (status !== "open" && status !== "outdated")) return proposal;
  const present = tryOr(() => skillFilesIn(profile.path, workspace.settings), []);
  if (present.length === 0 || versionOf(present) === parent) return proposal;

  const store = await workspace.store();
  const difference = await differenceOf(store, proposal);
  const files = rebase(present, difference);
  const isMade = changedFiles(difference).every(({ path, before, after }) => {
    const added = addedLines(textOf(before), textOf(after)).join("\n");
    return added && addedLines(textOf(present.find((file) => file.path === path)), added).length === 0;
  });
  const [latest] = await findChanges(store, { skill: key, limit: 1 });
  const isBehind = workspace.settings.database && latest && latest.to !== versionOf(present);
  if (!files || isMade || isBehind) return proposal;

  // An agent reads no tests, so evidence outlasts an edit to them.
  const onlyTests = changedFiles({ ...difference, after: present }).every(({ path }) => path.startsWith("evals/"));
  return updateProposal(store, proposal, {
    status: "open",
    parent: await storeFiles(store, key, present),
    candidate: await storeFiles(store, key, files),
    afterChange: latest?.seq ?? 0,
    ...(onlyTests && status === "open" ? {} : { verdict: "undecided", reason: EDITED }),
  });
}

export async function carryOverAll(workspace: Workspace): Promise<void> {
  const waiting = await findProposals(await workspace.store(), { status: "open" });
  for (const proposal of waiting) await carryOver(workspace, proposal);
}
