import { join } from "node:path";
import { type CacheContent, readCacheFile, unpackStrings, viewOf, writeCacheFile } from "../../base/cache-file.js";
import { lazy } from "../../base/lazy.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Postings } from "../keywords/postings.js";
import { experienceFolder, notebookStamp, readNotebook } from "./notes.js";

export interface SkillRecord {
  readonly key: string;
  readonly notes: number;
  /** The tasks in which it was used, and those of them whose outcome is known. */
  readonly uses: number;
  readonly runs: number;
  /** Successes since its last failure, and failures since its last success. */
  readonly streak: number;
  readonly failures: number;
  readonly lastAt: number;
}

const FAILURES_IN_A_ROW = 5;

/** Such a skill is only offered, however well it fits. */
export const keepsFailing = (record: SkillRecord | undefined): boolean => (record?.failures ?? 0) >= FAILURES_IN_A_ROW;

export interface ExperienceHeader {
  /** Of the notebook that it was made from. */
  readonly fingerprint: string;
  readonly skills: readonly SkillRecord[];
  readonly promoted: readonly string[];
  /** The notes that are marks. */
  readonly marks: readonly number[];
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

/** With more notes than this, indexing them again gets only `TIME_SHARE` of a process's time. */
const FEW_NOTES = 1_000;
const TIME_SHARE = 0.05;

/** Follows the notebook, at the cost of one look at its file for each request. */
export class ExperienceReader {
  readonly #environment: Environment;
  #held: Experience | undefined;
  #restUntil = 0;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** With many notes and outcomes streaming in, it may lag by some seconds, unless `exactly` is set. */
  async current(exactly = false): Promise<Experience | undefined> {
    const { home, notice, settings } = this.#environment;
    const stamp = notebookStamp(home);
    if (!stamp) return undefined;
    const fingerprint = `${stamp} ${settings.feedback}`;
    if (!this.#held || (this.#held.fingerprint !== fingerprint && (exactly || performance.now() >= this.#restUntil))) {
      let content = readCacheFile<ExperienceHeader>(experienceIndexFile(home));
      if (content?.header.fingerprint !== fingerprint) {
        const { indexNotes } = await import("./index-notes.js");
        const start = performance.now();
        const { notes = [], promoted = [] } = readNotebook(home) ?? {};
        const asked = notes.filter(({ kind }) => kind === "mark" || kind === "example");
        content = indexNotes(settings.feedback ? { notes, promoted } : { notes: asked, promoted: [] }, fingerprint);
        writeCacheFile(experienceIndexFile(home), content, notice);
        const isLarge = content.sections[3]!.byteLength / 4 > FEW_NOTES;
        this.#restUntil = isLarge ? start + (performance.now() - start) / TIME_SHARE : 0;
      }
      this.#held = unpackExperience(content);
    }
    return this.#held.skills.length > 0 ? this.#held : undefined;
  }
}

export function unpackExperience({ header, sections }: CacheContent<ExperienceHeader>): Experience {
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
