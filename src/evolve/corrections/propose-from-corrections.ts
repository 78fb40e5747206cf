import { basename } from "node:path";
import { messageOf } from "../../base/errors.js";
import type { Store } from "../../base/store/store.js";
import type { SkillProfile } from "../../library/catalog.js";
import { readSkill } from "../../library/read-skill.js";
import { readSkillFiles } from "../../library/skill-files.js";
import { versionOf } from "../../library/versions.js";
import { announceProposal } from "../../records/announcements.js";
import { looksEnvironmental } from "../../records/environmental.js";
import { outlineSkill } from "../../skill/outline.js";
import { parseSkill } from "../../skill/parse-skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { patchFiles } from "../generate/patch-files.js";
import { openProposal } from "../register/open-proposal.js";
import { findProposals } from "../register/proposals.js";
import { isSameLesson, type Lesson, lessonOf, termsIn } from "./lesson.js";
import { patchFor } from "./lesson-patch.js";

interface Correction {
  /** The corrected task. */
  readonly id: string;
  readonly text: string;
  readonly lesson: Lesson;
}

interface Repeat {
  readonly profile: SkillProfile;
  /** Oldest first. */
  readonly corrections: readonly Correction[];
}

const CORRECTION_ORIGIN = "correction";

const CORRECTIONS_COMPARED = 200;
/** A longer text is an account of one case, not a rule. */
const LONGEST_RULE = 300;

/** Opens an unverified proposal for each of these corrections that repeats an earlier one. `skills` were in use, by task id. */
export async function proposeFromCorrections(
  workspace: Workspace,
  skills: ReadonlyMap<string, readonly string[]>,
): Promise<void> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const { correctionRepeats, correctionSimilarity } = workspace.settings;
  const histories = new Map<string, Correction[]>();
  for (const key of new Set([...skills.values()].flat())) histories.set(key, await correctionsOf(store, key));
  const proposals = (await findProposals(store)).filter(({ origin }) => origin === CORRECTION_ORIGIN);
  const answered = new Set(proposals.flatMap(({ status, evidence }) => (status === "outdated" ? [] : evidence)));

  for (const [id, keys] of skills) {
    const repeats = keys.flatMap((key): Repeat[] => {
      const profile = snapshot.find(key);
      const history = histories.get(key) ?? [];
      const own = history.find((correction) => correction.id === id);
      // A team's server gets the same corrections, and proposes for its own skills.
      if (!profile || !own || profile.root.scope === "team") return [];
      const corrections = history.filter(({ lesson }) => isSameLesson(own.lesson, lesson, correctionSimilarity));
      return corrections.length >= correctionRepeats ? [{ profile, corrections }] : [];
    });
    const ids = repeats.flatMap(({ corrections }) => corrections.map((correction) => correction.id));
    if (ids.length === 0) continue;
    const isNew = !ids.some((each) => answered.has(each));
    for (const each of ids) answered.add(each);
    try {
      if (isNew) await propose(workspace, mostConcerned(repeats));
    } catch (error) {
      workspace.notice(`A repeated correction of ${keys.join(", ")} gave no proposal: ${messageOf(error)}`);
    }
  }
}

async function correctionsOf(store: Store, skill: string): Promise<Correction[]> {
  const rows = await store
    .selectFrom("correction_skills")
    .innerJoin("tasks", "tasks.id", "correction_skills.task_id")
    .select(["tasks.id", "tasks.correction"])
    .where("correction_skills.skill", "=", skill)
    .orderBy("correction_skills.at", "desc")
    .limit(CORRECTIONS_COMPARED)
    .execute();
  return rows.reverse().flatMap(({ id, correction: text }) => {
    if (!text || looksEnvironmental(text) || text.includes("[redacted]")) return [];
    const lesson = lessonOf(text);
    return (lesson.rule || text).length <= LONGEST_RULE ? [{ id, text, lesson }] : [];
  });
}

/** Of several skills in use, the one that was there most often, and then the one that speaks of the matter. */
function mostConcerned(repeats: readonly Repeat[]): Repeat {
  const mentions = ({ profile, corrections }: Repeat): number =>
    new Set(termsIn(readSkill(profile).text).filter((term) => corrections[0]!.lesson.terms.has(term))).size;
  return repeats.toSorted(
    (one, other) => other.corrections.length - one.corrections.length || mentions(other) - mentions(one),
  )[0]!;
}

async function propose(workspace: Workspace, { profile, corrections }: Repeat): Promise<void> {
  const before = readSkillFiles(profile.path, workspace.settings);
  const main = before.find(({ path }) => path === basename(profile.file));
  if (!main) return;
  const text = main.content.toString();
  const { lesson, text: said } = clearest(corrections);
  const patch = patchFor(lesson, said, outlineSkill(parseSkill(text, profile.key).body));
  const files = patchFiles(before, [patch]);
  if (versionOf(files) === versionOf(before)) return;

  const { proposal, fresh } = await openProposal(workspace, {
    skill: profile.key,
    parent: versionOf(before),
    files,
    summary: `The user made one correction repeatedly: ${lesson.rule || said}`,
    rootCause: corrections.some((correction) => correction.lesson.omission) ? "missing-step" : "missing-knowledge",
    evidence: corrections.map(({ id }) => id),
    origin: CORRECTION_ORIGIN,
    idea: `${CORRECTION_ORIGIN}:${corrections[0]!.id}`,
  });
  if (fresh && proposal.status === "open") announceProposal(workspace.home, proposal.id, proposal.key);
}

/** The wording with most of what the corrections share, and least that belongs to its own occasion. */
function clearest(corrections: readonly Correction[]): Correction {
  const worth = ({ lesson }: Correction): number => {
    if (!lesson.rule) return Number.MIN_SAFE_INTEGER;
    const isShared = (term: number): boolean => corrections.filter((other) => other.lesson.terms.has(term)).length > 1;
    return [...new Set(termsIn(lesson.rule))].reduce((sum, term) => sum + (isShared(term) ? 1 : -0.25), 0);
  };
  return corrections.toSorted((one, other) => worth(other) - worth(one))[0]!;
}
