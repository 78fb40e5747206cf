import { isChineseProse } from "../../base/chinese.js";
import { textOf } from "../../base/errors.js";
import type { Store } from "../../base/store/store.js";
import { readSkill } from "../../library/read-skill.js";
import { announceProposal } from "../../records/announcements.js";
import { looksEnvironmental } from "../../records/outages.js";
import { findCorrections } from "../../records/sessions.js";
import { findTasks } from "../../records/tasks.js";
import { usesBySkill } from "../../records/usage.js";
import type { Workspace } from "../../workspace/workspace.js";
import { draftOf } from "../generate/draft.js";
import { messages } from "../generate/messages.js";
import { readTarget } from "../generate/target.js";
import { failureOf } from "../observe/experience.js";
import { openProposal } from "../register/open-proposal.js";
import { findProposals } from "../register/proposals.js";
import { repairSuggestion, type Suggestion } from "./hints.js";
import { isSameLesson, type Lesson, lessonOf, termsIn } from "./lesson.js";

interface Correction extends Lesson {
  /** The corrected task. */
  readonly id: string;
  readonly text: string;
}

const CORRECTIONS_COMPARED = 200;
/** A longer text is an account of one case, not a rule. */
const LONGEST_RULE = 300;

/**
 * The corrections that were made repeatedly while these skills were in use, and that no proposal answers.
 *
 * @param tasks Ids of corrected tasks. With them, only their corrections are looked at.
 */
export async function repeatedCorrections(
  workspace: Workspace,
  skills: ReadonlySet<string>,
  tasks?: readonly string[],
): Promise<(Suggestion & { readonly skill: string })[]> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const { correctionRepeats, correctionSimilarity } = workspace.settings;
  const histories = new Map<string, Correction[]>();
  for (const skill of (await usesBySkill(store, "corrections")).keys()) {
    // A team's server gets the same corrections, and proposes for its own skills.
    const isOwn = skills.has(skill) && (snapshot.withKey(skill)?.root.scope ?? "team") !== "team";
    if (isOwn) histories.set(skill, await correctionsOf(store, skill));
  }
  const proposals = (await findProposals(store)).filter(({ origin }) => origin === "correction");
  const answered = new Set(proposals.flatMap(({ status, evidence }) => (status === "outdated" ? [] : evidence)));
  const mentions = (skill: string, { terms }: Lesson): number =>
    new Set(termsIn(readSkill(snapshot.get(skill)).text).filter((term) => terms.has(term))).size;

  const suggestions = [];
  for (const own of [...histories.values()].flat().filter(({ id }) => tasks?.includes(id) ?? true)) {
    const repeats = [...histories]
      .filter(([, history]) => history.some(({ id }) => id === own.id))
      .map(([skill, all]) => ({ skill, same: all.filter((other) => isSameLesson(own, other, correctionSimilarity)) }))
      .filter(({ same }) => same.length >= correctionRepeats && same.some(({ occasional }) => !occasional));
    const ids = repeats.flatMap(({ same }) => same.map(({ id }) => id));
    const isNew = ids.length > 0 && !ids.some((id) => answered.has(id));
    for (const id of ids) answered.add(id);
    if (!isNew) continue;
    // Of several skills in use, the one that was there most often, and then the one that speaks of the matter.
    repeats.sort(
      (one, other) => other.same.length - one.same.length || mentions(other.skill, own) - mentions(one.skill, own),
    );
    suggestions.push({ skill: repeats[0]!.skill, ...(await suggestionFrom(store, repeats[0]!.same)) });
  }
  return suggestions;
}

/** Opens an unverified proposal as soon as one of these tasks repeats a correction, without waiting for `evolve`. */
export async function proposeCorrections(
  workspace: Workspace,
  skills: ReadonlySet<string>,
  tasks: readonly string[],
): Promise<void> {
  for (const { skill, ...suggestion } of await repeatedCorrections(workspace, skills, tasks)) {
    try {
      const target = await readTarget(workspace, skill);
      const draft = target && draftOf(workspace, target, repairSuggestion(target, suggestion));
      const opened = draft && (await openProposal(workspace, draft));
      if (opened?.fresh && opened.proposal.status === "open")
        announceProposal(workspace.home, opened.proposal.id, skill);
    } catch (error) {
      workspace.notice(messages.correctionUnused({ skill, reason: textOf(error) }));
    }
  }
}

/** Oldest first. */
async function correctionsOf(store: Store, skill: string): Promise<Correction[]> {
  return (await findCorrections(store, skill, CORRECTIONS_COMPARED))
    .map(({ id, text }) => ({ id, text, ...lessonOf(text) }))
    .filter(({ text }) => !looksEnvironmental(text) && !text.includes("[redacted]"))
    .filter(({ text, rule = text }) => rule.length <= LONGEST_RULE);
}

async function suggestionFrom(store: Store, corrections: readonly Correction[]): Promise<Suggestion> {
  const { rule, text } = clearest(corrections);
  const complaint = isChineseProse(text)
    ? `避免用户指出过的问题：“${text}”`
    : `Avoid what made the user say: "${text}"`;
  const tasks = await findTasks(store, { ids: corrections.map(({ id }) => id) });
  return {
    words: rule ?? complaint,
    origin: "correction",
    rootCause: corrections.some(({ omission }) => omission) ? "missing-step" : "missing-knowledge",
    summary: messages.corrected(),
    idea: `correction ${corrections[0]!.id}`,
    failures: tasks.map((task) => failureOf(task)),
  };
}

/** The wording with most of what the corrections share, and least that belongs to its own occasion. */
function clearest(corrections: readonly Correction[]): Correction {
  const isShared = (term: number): boolean => corrections.filter(({ terms }) => terms.has(term)).length > 1;
  const worth = ({ rule }: Correction): number =>
    rule ? [...new Set(termsIn(rule))].reduce((sum, term) => sum + (isShared(term) ? 1 : -0.25), 0) : -LONGEST_RULE;
  return corrections.filter(({ occasional }) => !occasional).toSorted((one, other) => worth(other) - worth(one))[0]!;
}
