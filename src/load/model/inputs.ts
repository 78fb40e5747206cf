import type { Evidence, Recall } from "../recall.js";

/** The greatest value that any candidate has for a measure. */
type Best = (measure: Measure) => number;
type Measure = (skill: Evidence) => number;

export interface Input {
  /** The channel whose evidence it is. Fitting lets evidence only raise a skill. Without one it is context. */
  readonly channel?: "keywords" | "vector" | "stage" | "project" | "feedback";
  readonly of: (skill: Evidence, recall: Recall, best: Best) => number;
}

const words: Measure = (skill) => skill.words;
const head: Measure = (skill) => skill.head;
const body: Measure = (skill) => skill.body;
const similarity: Measure = (skill) => skill.similarity;
const distinctness: Measure = (skill) => skill.distinctness;
const stage: Measure = (skill) => skill.stage;
const generalStage: Measure = (skill) => skill.stage * skill.general;

const share =
  (measure: Measure): Input["of"] =>
  (skill, _, best) =>
    measure(skill) / (best(measure) + 0.02);
const lead =
  (measure: Measure): Input["of"] =>
  (skill, _, best) =>
    Math.exp(4 * (measure(skill) - best(measure)));
const evidence = (channel: Input["channel"], ...measures: Input["of"][]): Input[] =>
  measures.map((of) => ({ channel, of }));

/** What the relevance network reads of a candidate. After a change here, fit again. */
export const RELEVANCE_INPUTS: readonly Input[] = [
  ...evidence(
    "keywords",
    words,
    head,
    body,
    share(words),
    share(head),
    share(body),
    ({ pairs }) => Math.sqrt(pairs),
    ({ headTerms }) => Math.min(headTerms, 2.5),
    ({ headTerms, headLength }) => headTerms / (headLength + 2),
    ({ name }) => name,
    ({ nameShare }) => nameShare,
    ({ coverage }) => coverage,
    ({ excluded }) => -excluded,
    ({ head, foreign }) => head * foreign,
    ({ words, foreign }) => words * foreign,
    ({ isMentioned }) => Number(isMentioned),
  ),
  ...evidence(
    "vector",
    similarity,
    distinctness,
    lead(similarity),
    lead(distinctness),
    (skill, _, best) => skill.foreign * (skill.similarity - best(similarity) + 0.3),
  ),
  ...evidence(
    "stage",
    ({ stage }) => Math.sqrt(stage),
    generalStage,
    share(generalStage),
    (skill) => Math.sqrt(generalStage(skill)),
    (skill, { query }) => generalStage(skill) * query.work.substantial,
    ({ earlierStage, general }) => earlierStage * general,
    // The request is surely of one stage, and the skill surely for another.
    ({ stage, focus }, { query }) => Math.min(0, stage - focus * Math.max(...query.work.stages)),
    (skill) => skill.stage * skill.head,
    (skill, { query }) => skill.stage * query.work.substantial,
    share(stage),
  ),
  ...evidence(
    "project",
    ({ stackFit }) => Math.max(0, stackFit),
    ({ stackFit }) => Math.min(0, stackFit),
  ),
  ...evidence(
    undefined,
    ({ general }) => general,
    ({ software }) => software,
    (_, { query }) => Math.max(...query.work.stages),
    ({ foreign }) => foreign,
    ({ headLength }) => Math.log(1 + headLength),
    ({ bodyLength }) => Math.log(30 + bodyLength),
    (_, { query }) => query.work.substantial,
    (_, { keywords }) => Math.log(1 + keywords.terms.length),
    (_, { keywords }) => keywords.known,
    (_, { librarySize }) => Math.log(5 + librarySize),
    (_, { smallTalk }) => smallTalk?.likeness ?? 0,
    (_, { smallTalk }) => smallTalk?.similarity ?? 0,
  ),
];

const byWords: Measure = ({ precedent }) => precedent?.byWords ?? 0;
const byVector: Measure = ({ precedent }) => precedent?.byVector ?? 0;
const beyond =
  (threshold: number, measure: Measure): Measure =>
  (skill) =>
    Math.max(0, measure(skill) - threshold);

/** What the feedback network reads. Its word counts as the difference from what it says with no evidence. */
export const FEEDBACK_INPUTS: readonly Input[] = [
  ...evidence(
    "feedback",
    beyond(0, byWords),
    beyond(0.3, byWords),
    beyond(0, byVector),
    beyond(0.3, byVector),
    (skill) => Math.min(0, byWords(skill)),
    (skill) => Math.min(0, byVector(skill)),
    (skill, _, best) => Math.max(0, byWords(skill)) - Math.max(0, best(byWords)),
    (skill, _, best) => Math.max(0, byVector(skill)) - Math.max(0, best(byVector)),
  ),
  ...evidence(
    undefined,
    ({ precedent }) => Math.log(1 + (precedent?.notes ?? 0)),
    (_, { candidates }) => candidates.filter(({ precedent }) => precedent).length / candidates.length,
    (_, __, best) => best(words),
    (_, __, best) => best(similarity),
  ),
];

/** One row of inputs for each candidate. */
export function inputsOf(inputs: readonly Input[], recall: Recall): number[][] {
  const greatest = new Map<Measure, number>();
  const best: Best = (measure) => {
    if (!greatest.has(measure)) greatest.set(measure, Math.max(...recall.candidates.map(measure)));
    return greatest.get(measure)!;
  };
  return recall.candidates.map((skill) => inputs.map(({ of }) => of(skill, recall, best)));
}
