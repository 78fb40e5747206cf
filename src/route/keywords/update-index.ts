import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { readBody } from "../../library/read-skill.js";
import type { Environment } from "../../settings/environment.js";
import { packStrings, unpackStrings } from "../../support/cache-file.js";
import type { KeywordIndex } from "./keyword-index.js";
import { mergePostings, NO_POSTINGS, PostingsBuilder } from "./postings.js";
import { isUnspaced, phraseTermsAt, runsOf, termOf, unitsOf, wordsOf } from "./terms.js";
import { phrasesOf } from "./triggers.js";

/** Reads only the skills that `earlier` does not hold as they now are. */
export function updateIndex(
  snapshot: Snapshot,
  earlier: KeywordIndex | undefined,
  progress: Environment["progress"],
): KeywordIndex {
  const keys = snapshot.keys();
  // A skill can take its name from its folder, so its text alone does not identify what was indexed.
  const sources = snapshot.contentHashes().map((hash, position) => hash + JSON.stringify(keys[position]));
  const before = new Map(earlier && unpackStrings(earlier.sources).map((source, position) => [source, position]));
  const moved = new Int32Array(before.size).fill(-1);
  const headLengths = new Uint32Array(snapshot.size);
  const bodyLengths = new Uint32Array(snapshot.size);
  const unspaced = new Uint8Array(snapshot.size);
  const counter = new TermCounter();

  for (const [position, source] of sources.entries()) {
    progress({ activity: "Indexing skills", done: position + 1, total: snapshot.size });
    const old = before.get(source);
    if (old !== undefined) moved[old] = position;
    [headLengths[position], bodyLengths[position], unspaced[position]] =
      old === undefined
        ? counter.count(snapshot.at(position))
        : [earlier!.headLengths[old]!, earlier!.bodyLengths[old]!, earlier!.unspaced[old]!];
  }
  return {
    ...mergePostings(earlier ?? NO_POSTINGS, moved, counter.builder.finish()),
    fingerprint: snapshot.fingerprint,
    headLengths,
    bodyLengths,
    unspaced,
    sources: packStrings(sources),
  };
}

const NAME_WEIGHT = 2;
const RUNS_REMEMBERED = 200_000;

class TermCounter {
  readonly builder = new PostingsBuilder();
  readonly #idsByRun = new Map<string, number[]>();
  #sawUnspaced = false;

  count(profile: SkillProfile): [headLength: number, bodyLength: number, unspaced: number] {
    const { builder } = this;
    builder.startSkill(profile.position);
    this.#sawUnspaced = false;
    for (const phrase of phrasesOf(profile)) {
      const term = phraseTermsAt(unitsOf(phrase), 0).at(-1);
      if (term !== undefined) builder.add(builder.idOf(term), 1, 0);
    }
    const head = [profile.description, profile.whenToUse, ...profile.triggers, ...profile.synonyms].join("\n");
    const headLength = this.#add(profile.name, NAME_WEIGHT, 0) + this.#add(head, 1, 0);
    return [headLength, this.#add(readBody(profile), 0, 1), Number(this.#sawUnspaced)];
  }

  #add(text: string, head: number, body: number): number {
    let length = 0;
    for (const run of runsOf(text)) {
      for (const id of this.#idsByRun.get(run) ?? this.#idsOf(run)) {
        this.builder.add(id, head, body);
        length++;
      }
    }
    return length;
  }

  #idsOf(run: string): number[] {
    const ids = wordsOf(run).map((word) => this.builder.idOf(termOf(word)));
    if (isUnspaced(run)) this.#sawUnspaced = true;
    // A long match is a view into its whole text, which remembering it would keep in memory.
    else if (this.#idsByRun.size < RUNS_REMEMBERED) this.#idsByRun.set([...run].join(""), ids);
    return ids;
  }
}
