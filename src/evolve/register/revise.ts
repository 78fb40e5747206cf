import { dirname } from "node:path";
import { conflict, invalid } from "../../base/errors.js";
import { isMessage, type Text } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { parseFiles, textOf } from "../../library/read-skill.js";
import { versionOf } from "../../library/versions.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { changedFiles, differenceOf } from "./difference.js";
import { onPresentText } from "./edits.js";
import { proposeInstruction } from "./instructions.js";
import { messages } from "./messages.js";
import { openProposal } from "./open-proposal.js";
import { type Proposal, updateProposal, wrongStatus } from "./proposals.js";
import { fitsLibrary, skillChanged } from "./register.js";
import { decideProposal, type Seen } from "./state.js";

export interface EditedFile {
  /** From the skill's folder. */
  readonly path: string;
  readonly text: string;
}

/** A rule is stored as one line, so what follows it as an item, a heading or a paragraph would run into it. */
const SECOND_ITEM = /[\r\n]\s*(?:[-*+]|\d+\.|#+)\s|\n\s*\n/;

/**
 * Replaces a waiting proposal by a person's edit of the files that it changes. The edit is a new proposal: it passes
 * the same checks, and has none of the old one's evidence. One that is refused stores nothing.
 */
export function reviseProposal(
  workspace: Workspace,
  id: string,
  edited: readonly EditedFile[],
  seen: Seen = {},
): Promise<Proposal> {
  return decideProposal(workspace, id, seen, async (stored, asSeen) => {
    if (stored.status !== "open") throw wrongStatus(stored);
    const { proposal, guard } = await onPresentText(workspace, stored, asSeen);
    if (proposal.parent && !(await fitsLibrary(workspace, proposal))) throw skillChanged(proposal);
    const difference = await differenceOf(await workspace.store(), proposal);
    for (const { path, text } of edited) {
      if (!changedFiles(difference).some((file) => file.path === path && textOf(file.after))) {
        throw invalid(messages.notEditable({ path }));
      }
      if (!text.trim()) throw invalid(messages.editEmpty({ path }));
      if (proposal.kind === "instructions" && SECOND_ITEM.test(text.trim()))
        throw invalid(messages.editOneRule({ path }));
    }
    const files = difference.after.map((file) => {
      const text = edited.find(({ path }) => path === file.path)?.text;
      return text === undefined ? file : { ...file, content: Buffer.from(text) };
    });
    if (versionOf(files) === proposal.candidate) return stored;

    const { actor } = workspace;
    async function replace(transaction: Store, successor: Proposal): Promise<void> {
      if (successor.id === id) return;
      if (successor.status !== "open") throw conflict(messages.editRefused({ reason: successor.reason }));
      await guard(transaction);
      const reason = messages.editedInto({ proposal: successor.id });
      const retired = await updateProposal(transaction, proposal, { status: "outdated", reason, actor });
      if (retired.status !== "outdated") throw wrongStatus(retired);
    }
    const { kind, key, skill, folder, parent, evidence, related, quotes } = proposal;
    const summary = messages.editedBy({ actor, summary: firstSummary(proposal.summary) });
    const told = { summary, evidence, related, quotes, idea: proposal.idea ?? undefined, origin: "edit" };
    const name = kind === "new-skill" ? skillKey(parseFiles(files, skill).fields.name) : key;
    const draft = {
      ...told,
      skill: name,
      root: dirname(folder),
      parent,
      files,
      rootCause: proposal.rootCause ?? undefined,
    };
    const successor =
      kind === "instructions"
        ? await proposeInstruction(workspace, { ...told, skill, folder, line: textOf(files[0]) }, { key, replace })
        : (await openProposal(workspace, draft, { isRewrite: true, replacing: { key, replace } })).proposal;
    withdrawAnnouncement(workspace.home, id);
    return successor;
  });
}

/** What a proposal said before anyone edited it. */
function firstSummary(summary: Text): Text {
  return isMessage(summary) && summary.code === messages.editedBy.code ? (summary.fields.summary as Text) : summary;
}
