import type { Store } from "../../base/store/store.js";
import { readSkill } from "../../library/read-skill.js";
import { EVERYDAY_WORDS } from "../../load/keywords/everyday-words.js";
import { runsOf, termOf, wordsOf } from "../../load/keywords/terms.js";
import { looksEnvironmental } from "../../records/environmental.js";
import { findTasks } from "../../records/tasks.js";
import { isChineseProse } from "../../skill/language.js";
import type { Workspace } from "../../workspace/workspace.js";
import { bilingual } from "../hints/bilingual.js";
import { clausesOf, instructionIn } from "../hints/clauses.js";
import type { Suggestion } from "../hints/hints.js";
import { failureOf } from "../reflect/experience.js";
import { findProposals } from "../register/proposals.js";

/** What a correction asks for, apart from its tone. */
export interface Lesson {
  /** Each content word: wanted (1), ruled out (-1), or only mentioned (0). */
  readonly terms: ReadonlyMap<number, number>;
  /** Its instruction. Undefined if it only complains. */
  readonly rule?: string;
  /** It tells of something left out. */
  readonly omission: boolean;
}

interface Correction extends Lesson {
  /** The corrected task. */
  readonly id: string;
  readonly text: string;
}

const CORRECTIONS_COMPARED = 200;
/** A longer text is an account of one case, not a rule. */
const LONGEST_RULE = 300;

const RULED_OUT = bilingual(
  /\b(?:not(?! leave out)|don['’]?t|never|stop|avoid|without|instead of|rather than)\b|不要(?!漏掉)|不用|不准|不许|不能|不是|(?<![分区类级特识性])别/,
);
const TONE_WORDS = new Set(["forgot", "leave", "always", "instead", "wrong", "used", "using", "told", "said", "应该"]);
/** Too common to route by, yet often what a correction is about. */
const TOPIC_WORDS = new Set([
  "test",
  "build",
  "plan",
  "name",
  "list",
  "ask",
  "update",
  "check",
  "status",
  "检查",
  "状态",
]);

/** The words of a text that say what it is about. */
function termsIn(text: string): number[] {
  const words = runsOf(text.replace(/(?<![应作费通引复])用(?![户例途法])|先|一律|必须|不要漏掉/g, " ")).flatMap(
    wordsOf,
  );
  return words
    .filter((word) => TOPIC_WORDS.has(word) || !(EVERYDAY_WORDS.has(word) || TONE_WORDS.has(word)))
    .map(termOf);
}

export function lessonOf(correction: string): Lesson {
  const clauses = clausesOf(correction.replace(/```[\s\S]*?(?:```|$)|^>.*$/gm, ""));
  const terms = new Map<number, number>();
  for (const { text, kind } of clauses) {
    for (const [index, part] of text.split(RULED_OUT).entries()) {
      const sign = index > 0 ? -1 : kind === "complaint" || kind === "statement" ? 0 : 1;
      for (const term of termsIn(part)) terms.set(term, Math.sign((terms.get(term) ?? 0) + sign));
    }
  }
  return { terms, rule: instructionIn(clauses), omission: clauses.some(({ kind }) => kind === "omission") };
}

/** Whether two corrections ask for one thing. The same words with the sense turned round do not. */
export function isSameLesson(one: Lesson, other: Lesson, similarity: number): boolean {
  const shared = [...one.terms].filter(([term]) => other.terms.has(term));
  const opposed = shared.filter(([term, sign]) => sign * other.terms.get(term)! < 0);
  if (shared.length === 0 || 2 * opposed.length >= shared.length) return false;
  const fewest = Math.min(one.terms.size, other.terms.size);
  // Sharing one word of two each is how "update the changelog" resembles "update the lockfile".
  if (shared.length === 1 && fewest > 1) return false;
  return (2 * shared.length) / (one.terms.size + other.terms.size) >= similarity;
}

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
  for (const { skill } of await store.selectFrom("correction_skills").select("skill").distinct().execute()) {
    // A team's server gets the same corrections, and proposes for its own skills.
    const isOwn = skills.has(skill) && (snapshot.find(skill)?.root.scope ?? "team") !== "team";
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
      .filter(({ same }) => same.length >= correctionRepeats);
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

/** Oldest first. */
async function correctionsOf(store: Store, skill: string): Promise<Correction[]> {
  const rows = await store
    .selectFrom("correction_skills")
    .innerJoin("tasks", "tasks.id", "correction_skills.task_id")
    .select(["tasks.id", "tasks.correction"])
    .where("correction_skills.skill", "=", skill)
    .orderBy("correction_skills.at", "desc")
    .limit(CORRECTIONS_COMPARED)
    .execute();
  return rows
    .reverse()
    .flatMap(({ id, correction: text }) => (text ? { id, text, ...lessonOf(text) } : []))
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
    summary: "The user made this correction repeatedly.",
    idea: `correction ${corrections[0]!.id}`,
    failures: tasks.map((task) => failureOf(task)),
  };
}

/** The wording with most of what the corrections share, and least that belongs to its own occasion. */
function clearest(corrections: readonly Correction[]): Correction {
  const isShared = (term: number): boolean => corrections.filter(({ terms }) => terms.has(term)).length > 1;
  const worth = ({ rule }: Correction): number =>
    rule ? [...new Set(termsIn(rule))].reduce((sum, term) => sum + (isShared(term) ? 1 : -0.25), 0) : -LONGEST_RULE;
  return corrections.toSorted((one, other) => worth(other) - worth(one))[0]!;
}
