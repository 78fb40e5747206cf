import { type CacheContent, packStrings } from "../../base/cache-file.js";
import { groupBy } from "../../base/collections.js";
import { contentHash } from "../../base/hash.js";
import { POSITION_SHIFT, PostingsBuilder } from "../keywords/postings.js";
import { type Term, termsIn } from "../keywords/request-terms.js";
import type { ExperienceHeader, SkillRecord } from "./experience.js";
import { isSuccess, type Note, type Notebook } from "./notes.js";
import { termWeight } from "./precedents.js";

/** The sections are in the order in which `ExperienceReader` unpacks them. */
export function indexNotes(
  { notes, promoted }: Pick<Notebook, "notes" | "promoted">,
  fingerprint: string,
): CacheContent<ExperienceHeader> {
  const skills = [...groupBy(notes, ({ skill }) => skill)].map(([key, own]) => recordOf(key, own));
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
    header: { fingerprint, skills, promoted, marks: worded.flatMap(({ kind }, at) => (kind === "mark" ? at : [])) },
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

function recordOf(key: string, notes: readonly Note[]): SkillRecord {
  const runs = notes.filter(({ kind }) => kind === "outcome");
  const streakOf = (succeeded: boolean): number => {
    const end = runs.findIndex((run) => isSuccess(run) !== succeeded);
    return end < 0 ? runs.length : end;
  };
  return {
    key,
    notes: notes.length,
    uses: notes.filter((note) => note.kind === "outcome" || (note.kind === "choice" && isSuccess(note))).length,
    runs: runs.length,
    streak: streakOf(true),
    failures: streakOf(false),
    lastAt: runs[0]?.at ?? 0,
  };
}
