import { homedir } from "node:os";
import { basename, join } from "node:path";
import { type Library, openLibrary, type RequestOptions } from "../../src/index.js";
import { type LabelledQuery, type SkillText, temporaryFolder, writeLibrary } from "../support/data.js";
import { percent } from "../support/measure.js";

export interface Answer extends LabelledQuery {
  readonly loaded: readonly string[];
  readonly ranked: readonly string[];
  readonly confidence: number;
}

/** Names the pulled model, or the one in REPERTOIRE_EMBEDDER, whichever home a benchmark uses. */
export const modelVariables = {
  REPERTOIRE_MODELS:
    process.env.REPERTOIRE_MODELS ?? join(process.env.REPERTOIRE_HOME ?? join(homedir(), ".repertoire"), "models"),
  REPERTOIRE_EMBEDDER: process.env.REPERTOIRE_EMBEDDER,
};

/** An indexed library. Libraries that share a home share their vectors. */
export async function withModel(skills: readonly SkillText[] | string, home = temporaryFolder()): Promise<Library> {
  const folder = typeof skills === "string" ? skills : writeLibrary(skills);
  const library = await openLibrary({ skills: [folder], home, variables: modelVariables });
  if (!(await library.modelStatus()).ready) throw new Error("Run `repertoire model pull` first.");
  await library.index();
  return library;
}

export async function answer(
  library: Library,
  queries: readonly LabelledQuery[],
  options: RequestOptions = {},
): Promise<Answer[]> {
  const answers: Answer[] = [];
  const ids = (skills: readonly { path: string }[]): string[] => skills.map(({ path }) => basename(path));
  for (const query of queries) {
    const { skills, candidates } = await library.route(query.query, { record: false, ...options });
    answers.push({ ...query, loaded: ids(skills), ranked: ids(candidates), confidence: candidates[0]?.score ?? 0 });
  }
  return answers;
}

export const needingSkill = <Row extends LabelledQuery>(rows: readonly Row[]): Row[] =>
  rows.filter(({ expected }) => expected.length > 0);
export const needingNone = <Row extends LabelledQuery>(rows: readonly Row[]): Row[] =>
  rows.filter(({ expected }) => expected.length === 0);

/** The percentage with a right skill among the best `depth`. */
export const hitAt = (depth: number, answers: readonly Answer[]): number =>
  percent(answers.map(({ expected, ranked }) => ranked.slice(0, depth).some((id) => expected.includes(id))));

export const rightLoaded = (answers: readonly Answer[]): number =>
  percent(answers.map(({ expected, loaded }) => loaded.some((id) => expected.includes(id))));

export const nothingLoaded = (answers: readonly Answer[]): number =>
  percent(answers.map(({ loaded }) => loaded.length === 0));

/** The answers as they would be with a higher `minConfidence`. */
export const stricter = (minConfidence: number, answers: readonly Answer[]): Answer[] =>
  answers.map((each) => (each.confidence < minConfidence ? { ...each, loaded: [] } : each));
