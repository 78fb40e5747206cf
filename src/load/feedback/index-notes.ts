import { type CacheContent, packStrings } from "../../base/cache-file.js";
import { contentHash } from "../../base/hash.js";
import { POSITION_SHIFT, PostingsBuilder } from "../keywords/postings.js";
import { type Term, termsIn } from "../keywords/request-terms.js";
import type { ExperienceHeader } from "./experience.js";
import { type Note, readNotebook } from "./notes.js";
import { termWeight } from "./similar-requests.js";

/** The sections are in the order in which `ExperienceReader` unpacks them. */
export function indexNotes(home: string, fingerprint: string): CacheContent<ExperienceHeader> {
  const { notes = [], promoted = [] } = readNotebook(home) ?? {};
  const runsBySkill = new Map<string, Note[]>(notes.map(({ skill }) => [skill, []]));
  for (const note of notes) if (!note.isLabel) runsBySkill.get(note.skill)!.push(note);
  const skills = [...runsBySkill].map(([key, runs]) => {
    const lastFailure = runs.findIndex(({ succeeded }) => !succeeded);
    return { key, runs: runs.length, streak: lastFailure < 0 ? runs.length : lastFailure, lastAt: runs[0]?.at ?? 0 };
  });
  const places = new Map(skills.map(({ key }, place) => [key, place]));

  const worded = notes.filter(({ text }) => text);
  const builder = new PostingsBuilder();
  const seen = new Map<number, Term>();
  for (const [index, { text }] of worded.entries()) {
    builder.startSkill(index);
    for (const term of termsIn(text)) {
      builder.add(builder.idOf(term.term), 1, 0);
      seen.set(term.term, term);
    }
  }
  const { terms, starts, postings } = builder.finish();
  const squares = new Float32Array(worded.length);
  for (const [slot, term] of terms.entries()) {
    const holders = postings.subarray(starts[slot], starts[slot + 1]);
    const weight = termWeight(seen.get(term)!, holders.length, worded.length);
    for (const posting of holders) squares[posting >>> POSITION_SHIFT]! += weight ** 2;
  }
  return {
    header: { fingerprint, skills, promoted },
    sections: [
      terms,
      starts,
      postings,
      Uint32Array.from(worded, ({ skill }) => places.get(skill)!),
      Float32Array.from(worded, ({ credit }) => credit),
      Float32Array.from(worded, ({ weight }) => weight),
      squares.map(Math.sqrt),
      Float64Array.from(worded, ({ at }) => at),
      packStrings(worded.map(({ text }) => contentHash(text))),
      packStrings(worded.map(({ text }) => text.replaceAll("\0", " "))),
    ],
  };
}
