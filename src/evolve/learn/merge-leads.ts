import { statSync } from "node:fs";
import { z } from "zod";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { installerOf, pinnedSkills } from "../../library/provenance.js";
import { dot } from "../../load/vectors/arithmetic.js";
import { VectorIndex } from "../../load/vectors/vector-index.js";
import { type Patch, patchSchema } from "../../skill/patch/patch.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type PatchTarget, readTarget } from "../generate/target.js";
import { dependentsIn } from "../lifecycle/usage.js";
import { findDuplicates } from "../quality/duplicates.js";
import { messages as quality } from "../quality/messages.js";
import { addedLines } from "../register/difference.js";
import { mergeIdea } from "../register/proposals.js";
import { descriptionField, type Evidence, type Lead, opening, showSkill } from "./lead.js";
import { messages } from "./messages.js";

/** Each costs an embedding, so only the latest edited are compared with the library. */
const SKILLS_COMPARED = 200;
const MOST_PAIRS = 5;
/** From 0 for unrelated descriptions to 1 for the same. Skills on one topic reach the first. */
const LIKENESS = { worthAsking: 0.65, sure: 0.8 };

const QUESTION = `The two skills of an AI agent below may be duplicates. Propose a merge only if they do the same job for the same requests. Propose nothing for siblings that differ in tool, platform, audience or stage.

The first is kept, and gains the second's other files. Give the "patches" that bring over what only the second says, and a new "description" if the first's does not cover both. Quote both descriptions.`;

/** Merges of the user's own skills that say the same, in whatever words or language. */
export async function mergeLeads(workspace: Workspace, { isSettled }: Evidence): Promise<Lead[]> {
  const snapshot = await workspace.catalog.current();
  const [dependents, pinned] = [dependentsIn(snapshot), await pinnedSkills(await workspace.store())];
  const own = snapshot.all().filter((profile) => profile.root.scope !== "team" && !installerOf(workspace, profile));
  const editedAt = new Map(own.map((profile) => [profile, statSync(profile.file).mtimeMs]));
  const latest = own.sort((one, other) => editedAt.get(other)! - editedAt.get(one)!).slice(0, SKILLS_COMPARED);
  const weightOf = ({ key, tokens }: SkillProfile): number =>
    dependents.has(key) || pinned.has(key) ? Infinity : tokens;

  const leads: Lead[] = [];
  const taken = new Set<string>();
  for (const { pair, likeness } of await alikePairs(workspace, snapshot, latest)) {
    const [kept, merged] = pair.toSorted(
      (one, other) => weightOf(other) - weightOf(one) || one.position - other.position,
    ) as Pair;
    const idea = mergeIdea(kept.key, merged.key);
    const subject = `merge ${kept.contentHash} ${merged.contentHash}`;
    // A project's skill and a personal one serve different places.
    const isMovable =
      kept.root.scope === merged.root.scope &&
      pair.every((profile) => editedAt.has(profile)) &&
      weightOf(merged) < Infinity;
    if (!isMovable || pair.some(({ key }) => taken.has(key)) || leads.length >= MOST_PAIRS) continue;
    if ([idea, mergeIdea(merged.key, kept.key), subject].some(isSettled)) continue;
    const [target, other] = [await readTarget(workspace, kept.key), await readTarget(workspace, merged.key)];
    if (!target || !other) continue;
    for (const { key } of pair) taken.add(key);
    const why = messages.sameJob({ skill: merged.name });
    const quotes = pair.map(({ description }) => opening(description));
    leads.push({
      subjects: [subject],
      sources: pair.map(({ key, description }) => ({ task: key, text: description })),
      idea,
      target,
      gained: other.files.filter(
        ({ path }) =>
          !target.files.some((file) => file.path.toLowerCase() === path.toLowerCase()) && !path.startsWith("evals/"),
      ),
      plain:
        likeness >= LIKENESS.sure && !areSiblings(kept, merged)
          ? [{ why, quotes, patches: plainMerge(target, other, merged) }]
          : [],
      question: `${QUESTION}\n\n${showSkill(target)}\n\n<second>\n${other.text.slice(0, 12_000)}\n</second>`,
      fields: {
        patches: z.array(patchSchema).min(1).max(6).describe("At least add-synonyms, with the second's name."),
        description: descriptionField.nullish(),
      },
    });
  }
  return leads;
}

type Pair = [SkillProfile, SkillProfile];

/** The most alike first. With no embedder, only those that share their words. */
async function alikePairs(
  workspace: Workspace,
  snapshot: Snapshot,
  skills: readonly SkillProfile[],
): Promise<{ pair: Pair; likeness: number }[]> {
  const pairs = skills.flatMap((skill) =>
    findDuplicates(snapshot, skill, workspace.settings).map(({ profile }) => ({
      pair: [skill, profile] as Pair,
      likeness: 1,
    })),
  );
  const index = new VectorIndex(workspace);
  try {
    const vectors = skills.length > 1 ? await index.complete(snapshot, undefined) : undefined;
    if (!vectors) return pairs;
    const { space, skills: table } = vectors;
    const located = new Map<number, { vector: Float32Array; nearest?: number }>();
    for (const [done, skill] of skills.entries()) {
      workspace.progress({ activity: quality.comparing(), done: done + 1, total: skills.length });
      const point = await vectors.locate(skill.description);
      const rate = (cosine: number, at: number): number =>
        space.similarity(cosine, point.unspaced, table.unspacedAt(at));
      const nearest = table.nearest(point, 2, rate).find((at) => at !== skill.position);
      located.set(skill.position, { vector: point.vector, nearest });
      const other = located.get(nearest ?? -1);
      if (other?.nearest !== skill.position) continue;
      pairs.push({ pair: [skill, snapshot.at(nearest!)], likeness: space.likeness(dot(point.vector, other.vector)) });
    }
  } finally {
    await index.close();
  }
  return pairs
    .filter(({ likeness }) => likeness >= LIKENESS.worthAsking)
    .sort((one, other) => other.likeness - one.likeness);
}

/** As `deploy-staging` and `deploy-prod` are: a shared word in their names, and another that each alone describes. */
function areSiblings(one: SkillProfile, other: SkillProfile): boolean {
  const wordsOf = ({ name }: SkillProfile): string[] => name.toLowerCase().split(/[-_ ]/);
  const says = ({ description }: SkillProfile, word: string): boolean => description.toLowerCase().includes(word);
  const standsApart = (own: SkillProfile, rival: SkillProfile): boolean =>
    wordsOf(own).some((word) => says(own, word) && !says(rival, word));
  return (
    wordsOf(one).some((word) => wordsOf(other).includes(word)) && standsApart(one, other) && standsApart(other, one)
  );
}

/** Keeps the other skill's names as synonyms and, if it says anything else, its text as a reference. */
function plainMerge(target: PatchTarget, { body }: PatchTarget, { name, synonyms, triggers }: SkillProfile): Patch[] {
  const saysMore = addedLines(target.body, body).some((line) => line.trim() && !line.startsWith("#"));
  return [
    { kind: "add-synonyms", synonyms: [name.replace(/[-_]/g, " "), ...synonyms, ...triggers] },
    ...(saysMore ? [{ kind: "add-reference", name, content: body, step: 1 } as const] : []),
  ];
}
