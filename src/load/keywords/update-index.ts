import { packStrings, unpackStrings } from "../../base/cache-file.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Snapshot } from "../../library/catalog.js";
import { messages } from "../messages.js";
import { TRAITS, traitsAt, traitsOf } from "../model/stages.js";
import type { KeywordIndex } from "./keyword-index.js";
import { mergePostings, NO_POSTINGS } from "./postings.js";
import { type SkillCounts, TermCounter } from "./term-counter.js";
import { filterAt, joinFilters } from "./word-pairs.js";

/** Reads only the skills that `earlier` does not hold as they now are. */
export function updateIndex(
  snapshot: Snapshot,
  earlier: KeywordIndex | undefined,
  progress: Environment["progress"],
): { readonly index: KeywordIndex; readonly added: number } {
  const keys = snapshot.keys();
  // A skill can take its name from its folder, so its text alone does not identify what was indexed.
  const sources = snapshot.contentHashes().map((hash, position) => hash + keys[position]!.replaceAll("\0", ""));
  const before = new Map(earlier && unpackStrings(earlier.sources).map((source, position) => [source, position]));
  const moved = new Int32Array(before.size).fill(-1);
  const headLengths = new Uint32Array(snapshot.size);
  const bodyLengths = new Uint32Array(snapshot.size);
  const unspaced = new Uint8Array(snapshot.size);
  const allTraits = new Uint8Array(snapshot.size * TRAITS);
  const filters: Uint8Array[] = [];
  const activity = messages.indexing();
  const counter = new TermCounter();
  let added = 0;

  for (const [position, source] of sources.entries()) {
    const old = before.get(source);
    if (old === undefined) added++;
    else moved[old] = position;
    progress({ activity, done: position + 1, total: snapshot.size });
    const counts = old === undefined ? counter.count(snapshot.at(position)) : countsAt(earlier!, old);
    headLengths[position] = counts.headLength;
    bodyLengths[position] = counts.bodyLength;
    unspaced[position] = counts.unspaced;
    filters[position] = counts.pairs;
    const traits = old === undefined ? traitsOf(snapshot.at(position)) : traitsAt(earlier!.traits, old);
    allTraits.set(traits, position * TRAITS);
  }
  const index = {
    ...mergePostings(earlier ?? NO_POSTINGS, moved, counter.builder.finish()),
    ...joinFilters(filters),
    fingerprint: snapshot.fingerprint,
    headLengths,
    bodyLengths,
    unspaced,
    traits: allTraits,
    sources: packStrings(sources),
  };
  return { index, added };
}

function countsAt(index: KeywordIndex, position: number): SkillCounts {
  return {
    headLength: index.headLengths[position]!,
    bodyLength: index.bodyLengths[position]!,
    unspaced: index.unspaced[position]!,
    pairs: filterAt(index, position),
  };
}
