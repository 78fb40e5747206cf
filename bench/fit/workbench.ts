import { existsSync } from "node:fs";
import { join } from "node:path";
import { contentHash } from "../../src/base/hash.js";
import { resolveEnvironment } from "../../src/base/settings/environment.js";
import { openCatalog } from "../../src/library/open-catalog.js";
import { unpackExperience } from "../../src/load/feedback/experience.js";
import { indexNotes } from "../../src/load/feedback/index-notes.js";
import type { Note } from "../../src/load/feedback/notes.js";
import { gistOf } from "../../src/load/intent/pasted.js";
import { Bm25 } from "../../src/load/keywords/bm25.js";
import type { KeywordIndex } from "../../src/load/keywords/keyword-index.js";
import { updateIndex } from "../../src/load/keywords/update-index.js";
import type { Indexes } from "../../src/load/recall.js";
import { VectorIndex, type Vectors } from "../../src/load/vectors/vector-index.js";
import type { Point, VectorSpace } from "../../src/load/vectors/vector-space.js";
import { VectorStore } from "../../src/load/vectors/vector-store.js";
import { pointIn, type Row, rowOf, VectorTable } from "../../src/load/vectors/vector-table.js";
import { modelVariables } from "../routing/labelled.js";
import { type SkillText, skillsOf, writeLibrary } from "../support/data.js";

/** Builds the router's own indexes for any set of skills. Vectors are kept in `work`, so a second run embeds nothing. */
export interface Workbench {
  readonly data: string;
  readonly space: VectorSpace;
  pointOf(words: string): Promise<Point>;
  indexesOf(skills: readonly SkillText[], withPool?: boolean): Promise<Indexes>;
  withNotes(indexes: Indexes, notes: readonly Note[]): Promise<Indexes>;
  close(): Promise<void>;
}

export async function openWorkbench(data: string, work: string): Promise<Workbench> {
  const options = { home: join(work, "home"), variables: modelVariables, oneShot: true };
  const vectorIndex = new VectorIndex(resolveEnvironment(options));
  const store = new VectorStore(join(work, "requests"), console.error);
  store.refresh();
  const unsaved = new Map<string, Row>();
  let earlier: KeywordIndex | undefined;

  function folderOf(skills: readonly SkillText[]): string {
    const folder = join(work, "libraries", contentHash(JSON.stringify(skills)));
    return existsSync(folder) ? folder : writeLibrary(skills, folder);
  }

  async function open(skills: readonly SkillText[], withPool = false): Promise<Indexes & { vectors: Vectors }> {
    const folders = [skills, ...(withPool ? [skillsOf(data, "pool")] : [])].map(folderOf);
    const environment = resolveEnvironment({ ...options, skills: folders });
    const snapshot = await openCatalog(environment).current();
    const { index } = updateIndex(snapshot, withPool ? earlier : undefined, () => undefined);
    if (withPool) earlier = index;
    const vectors = await vectorIndex.complete(snapshot, undefined);
    if (!vectors) throw new Error("Run `repertoire model pull` first.");
    return {
      settings: environment.settings,
      snapshot,
      bm25: new Bm25(index),
      vectors,
      project: { folder: work, stack: new Set() },
    };
  }

  const { vectors: model } = await open(skillsOf(data, "zh-home-intents"));

  async function rowFor(gist: string): Promise<Row> {
    const key = contentHash(gist);
    if (!store.get(key) && !unsaved.has(key)) unsaved.set(key, rowOf(await model.locate(gist)));
    return store.get(key) ?? unsaved.get(key)!;
  }

  return {
    data,
    space: model.space,
    pointOf: async (words) => pointIn(await rowFor(gistOf(words))),
    async indexesOf(skills, withPool) {
      const indexes = await open(skills, withPool);
      return { ...indexes, vectors: { ...indexes.vectors, locate: async (gist) => pointIn(await rowFor(gist)) } };
    },
    async withNotes(indexes, notes) {
      const experience = unpackExperience(indexNotes({ notes, promoted: [] }, ""));
      const rows: Row[] = [];
      for (const text of experience.texts()) rows.push(await rowFor(gistOf(text)));
      const requests = new VectorTable(rows, model.space.width);
      return { ...indexes, experience, vectors: { ...indexes.vectors!, requests } };
    },
    async close() {
      store.add(unsaved);
      await vectorIndex.close();
    },
  };
}
