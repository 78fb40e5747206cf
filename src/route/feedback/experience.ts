import { statSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../settings/environment.js";
import { type CacheContent, readCacheFile, unpackStrings, viewOf, writeCacheFile } from "../../support/cache-file.js";
import { lazy } from "../../support/lazy.js";
import type { Postings } from "../keywords/postings.js";
import { experienceFolder, notebookFile } from "./notes.js";

export interface SkillRecord {
  readonly key: string;
  readonly runs: number;
  /** Successes since its last failure. */
  readonly streak: number;
  readonly lastAt: number;
}

export interface ExperienceHeader {
  /** Of the notebook that it was made from. */
  readonly fingerprint: string;
  readonly skills: readonly SkillRecord[];
  readonly promoted: readonly string[];
}

/** The notebook, indexed. The arrays go by note, and hold only notes that have a text. */
export interface Experience extends ExperienceHeader, Postings {
  /** Places in `skills`. */
  readonly owners: Uint32Array;
  readonly times: Float64Array;
  readonly credits: Float32Array;
  readonly weights: Float32Array;
  /** The length of each note's vector of terms. */
  readonly lengths: Float32Array;
  recordOf(key: string): SkillRecord | undefined;
  /** Hashes of the texts. */
  keys(): readonly string[];
  texts(): readonly string[];
}

export const experienceIndexFile = (home: string): string => join(experienceFolder(home), "index");

/** Follows the notebook, at the cost of one look at its file for each request. */
export class ExperienceReader {
  readonly #environment: Environment;
  #held: Experience | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  async current(): Promise<Experience | undefined> {
    const { home, notice, settings } = this.#environment;
    const stats = settings.feedback ? statSync(notebookFile(home), { throwIfNoEntry: false }) : undefined;
    if (!stats) return undefined;
    const fingerprint = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
    if (this.#held?.fingerprint !== fingerprint) {
      let content = readCacheFile<ExperienceHeader>(experienceIndexFile(home));
      if (content?.header.fingerprint !== fingerprint) {
        content = (await import("./index-notes.js")).indexNotes(home, fingerprint);
        writeCacheFile(experienceIndexFile(home), content, notice);
      }
      this.#held = unpack(content);
    }
    return this.#held.skills.length > 0 ? this.#held : undefined;
  }
}

function unpack({ header, sections }: CacheContent<ExperienceHeader>): Experience {
  const [terms, starts, postings, owners] = sections.slice(0, 4).map((section) => viewOf(Uint32Array, section));
  const [credits, weights, lengths] = sections.slice(4, 7).map((section) => viewOf(Float32Array, section));
  const byKey = new Map(header.skills.map((record) => [record.key, record]));
  return {
    ...header,
    terms: terms!,
    starts: starts!,
    postings: postings!,
    owners: owners!,
    credits: credits!,
    weights: weights!,
    lengths: lengths!,
    times: viewOf(Float64Array, sections[7]!),
    recordOf: (key) => byKey.get(key),
    keys: lazy(() => unpackStrings(sections[8]!)),
    texts: lazy(() => unpackStrings(sections[9]!)),
  };
}
