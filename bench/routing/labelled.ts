import { homedir } from "node:os";
import { basename, join } from "node:path";
import { type Library, openLibrary, type RequestOptions } from "../../src/index.js";
import { type LabelledQuery, type SkillText, temporaryFolder, writeLibrary } from "../support/data.js";
import { percent } from "../support/measure.js";

export interface Answer extends LabelledQuery {
  readonly loaded: readonly string[];
  readonly ranked: readonly string[];
  /** Those of `loaded` that routing is sure of. */
  readonly sure: readonly string[];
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
    answers.push({
      ...query,
      loaded: ids(skills),
      ranked: ids(candidates),
      sure: ids(skills.filter(({ sure }) => sure)),
    });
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

export const rightSure = (answers: readonly Answer[]): number =>
  percent(answers.map(({ expected, sure }) => sure.some((id) => expected.includes(id))));

/** Of the rows that rule a skill out, the percentage in which it is among `list`. */
export const ruledOutIn = (list: "loaded" | "sure", answers: readonly Answer[]): number =>
  percent(answers.flatMap((row) => (row.not?.length ? row[list].some((id) => row.not!.includes(id)) : [])));
