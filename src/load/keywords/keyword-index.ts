import { join } from "node:path";
import { readCacheFile, viewOf, writeCacheFile } from "../../base/cache-file.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Snapshot } from "../../library/catalog.js";
import { cacheFolder } from "../../library/open-catalog.js";
import type { Postings } from "./postings.js";
import type { WordPairs } from "./word-pairs.js";

/** Term statistics of a snapshot's skills. A skill's head is its frontmatter; the arrays go by position. */
export interface KeywordIndex extends Postings, WordPairs {
  readonly fingerprint: string;
  readonly headLengths: Uint32Array;
  readonly bodyLengths: Uint32Array;
  /** The share of a skill's terms that are in an unspaced script, in 255ths and rounded up. */
  readonly unspaced: Uint8Array;
  /** The stages that each skill suits, and how general it is: see `traitsOf`. */
  readonly traits: Uint8Array;
  /** What each position was indexed from, as packed strings. */
  readonly sources: ArrayBufferView;
}

const SECTIONS = 10;
const FEW_SKILLS = 20;

/** The index for a snapshot: `held` if it is current, else the cached one, updated for the skills that changed. */
export async function keywordIndexFor(
  environment: Environment,
  snapshot: Snapshot,
  held: KeywordIndex | undefined,
): Promise<KeywordIndex> {
  if (held?.fingerprint === snapshot.fingerprint) return held;
  const file = join(cacheFolder(environment.home, snapshot), "keywords");
  const earlier = held ?? read(file);
  if (earlier?.fingerprint === snapshot.fingerprint) return earlier;

  const { updateIndex } = await import("./update-index.js");
  const { index, added } = updateIndex(snapshot, earlier, environment.progress);
  // A process that stays does not wait for the disk: the next one to start reads those few skills again.
  if (held && added <= FEW_SKILLS) return index;
  const { fingerprint, terms, starts, postings, headLengths, bodyLengths, unspaced, sources, pairStarts, pairBits } =
    index;
  const sections = [
    terms,
    starts,
    postings,
    headLengths,
    bodyLengths,
    unspaced,
    sources,
    pairStarts,
    pairBits,
    index.traits,
  ];
  writeCacheFile(file, { header: fingerprint, sections }, environment.notice);
  return index;
}

function read(file: string): KeywordIndex | undefined {
  const cached = readCacheFile<string>(file);
  if (cached?.sections.length !== SECTIONS) return undefined;
  const numbers = (section: number): Uint32Array => viewOf(Uint32Array, cached.sections[section]!);
  return {
    fingerprint: cached.header,
    terms: numbers(0),
    starts: numbers(1),
    postings: numbers(2),
    headLengths: numbers(3),
    bodyLengths: numbers(4),
    unspaced: viewOf(Uint8Array, cached.sections[5]!),
    sources: cached.sections[6]!,
    pairStarts: numbers(7),
    pairBits: viewOf(Uint8Array, cached.sections[8]!),
    traits: viewOf(Uint8Array, cached.sections[9]!),
  };
}
