import { invalid } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import { sentences } from "../../base/messages/catalogue.js";
import { oneLine } from "../../base/text.js";
import { textOf } from "../../library/read-skill.js";
import { readVersion } from "../../library/versions.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { withDescription } from "../generate/describe.js";
import { describePatch, MOST_RELATED, patchFiles } from "../generate/draft.js";
import { filesOfNewSkill } from "../generate/new-skill.js";
import { isSameLesson, lessonOf } from "../hints/lesson.js";
import { checkedLine, type Instruction, proposeInstruction } from "../register/instructions.js";
import { openProposal, QUOTE_LENGTH } from "../register/open-proposal.js";
import { type Draft, findProposals, type Proposal, type Quote } from "../register/proposals.js";
import type { Change, Lead } from "./lead.js";
import { messages } from "./messages.js";

/** The origin of what is drafted with no model. A model's judgement replaces it. */
export const PLAIN = "commands";

const MOST_QUOTES = 6;
const SHORTEST_QUOTE = 4;

/** Each place where one of the quotes stands, word for word. */
export function locateQuotes(quotes: readonly string[], sources: readonly Quote[]): Quote[] {
  const flat = sources.map(({ task, text }) => ({ task, text: oneLine(text) }));
  return [...new Set(quotes.map((quote) => oneLine(quote).replace(/…$/, "")))]
    .filter(({ length }) => length >= SHORTEST_QUOTE)
    .flatMap((quote) => {
      const tasks = new Set(flat.filter(({ text }) => text.includes(quote)).map(({ task }) => task));
      return [...tasks].map((task) => ({ task, text: quote.slice(0, QUOTE_LENGTH) }));
    });
}

export function ideaOf({ idea, target, instructions }: Lead, { line, patches, description }: Change): string {
  return (
    idea ?? `learned ${contentHash(JSON.stringify([target?.key, instructions?.folder, line, patches, description]))}`
  );
}

/** It throws if no quote stands in the records, or the change does not fit. */
export function draftFor(lead: Lead, change: Change, origin: string): Draft | Instruction {
  const { why, skill, line, description } = change;
  const found = locateQuotes(change.quotes, lead.sources);
  if (found.length === 0) throw invalid(messages.noQuote());
  const evidence = [...new Set(found.map(({ task }) => task))].slice(0, MOST_RELATED);
  const related = lead.related?.filter((id) => !evidence.includes(id)).slice(0, MOST_RELATED);
  const quotes = [...new Map(found.map((quote) => [quote.text, quote])).values()].slice(0, MOST_QUOTES);
  const patches = change.patches ?? [];
  const told = { origin, idea: ideaOf(lead, change), evidence, related, quotes };

  if (skill) {
    return {
      ...told,
      skill: skillKey(skill.name),
      root: lead.root,
      parent: null,
      files: filesOfNewSkill(skill),
      summary: messages.newSkill({ why }),
    };
  }
  if (lead.target && (patches.length > 0 || description)) {
    const patched = patchFiles([...lead.target.files, ...(lead.gained ?? [])], patches);
    const files = description ? withDescription(patched, description) : patched;
    return {
      ...told,
      skill: lead.target.key,
      parent: lead.target.version,
      files,
      summary: sentences(why, ...patches.map(describePatch), description ? messages.newDescription() : undefined),
    };
  }
  if (!line || !lead.instructions) throw invalid(messages.noChange());

  const [{ name, folder }, rule] = [lead.instructions, checkedLine(line)];
  return {
    ...told,
    skill: name,
    folder,
    line: rule,
    summary: messages.newRule({ line: rule.replace(/[.。]$/, ""), why }),
  };
}

/** It may take the place of a plain draft of the same idea. A line that was proposed in other words is left out. */
export async function proposeDraft(workspace: Workspace, draft: Draft | Instruction): Promise<Proposal> {
  if (!("line" in draft)) return (await openProposal(workspace, draft, { isRewrite: true })).proposal;
  const store = await workspace.store();
  const lesson = lessonOf(draft.line);
  for (const earlier of await findProposals(store)) {
    if (earlier.kind !== "instructions" || earlier.folder !== draft.folder || earlier.status === "outdated") continue;
    const [file] = await readVersion(store, earlier.candidate);
    if (isSameLesson(lesson, lessonOf(textOf(file)), workspace.settings.correctionSimilarity)) return earlier;
  }
  return proposeInstruction(workspace, draft);
}
