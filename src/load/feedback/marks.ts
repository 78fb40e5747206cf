import { redactWithin } from "../../base/redact.js";
import { termsIn } from "../keywords/request-terms.js";
import type { Indexes } from "../recall.js";
import type { Point } from "../vectors/vector-space.js";
import { noteText } from "./notes.js";
import { wordCosines } from "./precedents.js";

/** A request is close to a marked one if it is this alike in words, or in meaning. */
const CLOSE = { byWords: 0.7, byVector: 0.8 };

const MOST_READ = 4_000;

/** The part of a request that is compared with marks, which are stored without secrets. */
export const markedText = (request: string): string => noteText(redactWithin(request, MOST_READ));

/** Two such texts with the same wording are one request. */
export const wordingOf = (text: string): string => text.toLowerCase().replace(/[\s.,!?。]+/g, "");

/** What a person has said of requests close to this one. */
export interface Marked {
  readonly right: readonly number[];
  readonly wrong: ReadonlySet<number>;
  /** The closest mark says that no skill should load. */
  readonly none: boolean;
}

/** The closest mark names the right skills. A skill is wrong if the closest mark that names it says so. */
export function marksFor({ experience, vectors, snapshot }: Indexes, request: string, point?: Point): Marked {
  if (!experience?.marks.length) return { right: [], wrong: new Set(), none: false };
  const text = markedText(request);
  const wording = wordingOf(text);
  const byWords = wordCosines(experience, termsIn(text));
  const closenessOf = (note: number): number => {
    if (wordingOf(experience.texts()[note]!) === wording) return Number.POSITIVE_INFINITY;
    const byVector =
      point && vectors?.requests ? vectors.space.likeness(vectors.requests.cosine(point.vector, note)) : 0;
    return Math.max(byWords[note]! / CLOSE.byWords, byVector / CLOSE.byVector);
  };
  const close = experience.marks
    .map((note) => {
      const { key } = experience.skills[experience.owners[note]!]!;
      const position = key ? snapshot.find(key)?.position : undefined;
      return { key, position, isRight: experience.credits[note]! > 0.5, closeness: closenessOf(note) };
    })
    .filter(({ closeness, key, position }) => closeness >= 1 && (!key || position !== undefined))
    .sort((one, other) => other.closeness - one.closeness);

  const wrong = new Set(
    close.flatMap(({ position }) =>
      close.find((mark) => mark.position === position)!.isRight ? [] : (position ?? []),
    ),
  );
  const standing = close.filter(({ key, position, isRight }) => !key || (isRight && !wrong.has(position!)));
  const closest = standing.filter(({ closeness }) => closeness === standing[0]!.closeness);
  return { right: closest.flatMap(({ position }) => position ?? []), wrong, none: closest[0]?.key === "" };
}
