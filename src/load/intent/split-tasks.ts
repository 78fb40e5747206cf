import { sequenceOf } from "../keywords/request-terms.js";

export interface Split {
  readonly tasks: readonly string[];
  /** The request says that they are several, with a word such as "also". A bare "and" may join parts of one task. */
  readonly isExplicit: boolean;
}

const ALSO = "also|additionally|in addition|then|plus|after that|afterwards|besides|separately|furthermore|finally";
const EXPLICIT = new RegExp(
  [
    String.raw`(?:[.?!;,]\s+(?:and\s+)?|\s+and\s+)(?:(?:can|could|would) you |I |please )?(?:${ALSO})\b,?`,
    String.raw`\s+as well as\s+|(?:^|\n)\s*(?:\d[.)、]|[-*•])\s+`,
    "[，。？！,]?(?:另外|此外|然后|接着|顺便|还要|并且|以及)|[，。？！,](?:再|并|同时|还有|之后|最后)",
  ].join("|"),
  "i",
);
const ASKS = String.raw`(?:can|could|would|will|please|what|how|where|which|who|when|why|is there|are there|I(?:['’]d| would)? (?:like|need|want))\b`;
const COMMON_VERBS = [
  "add|check|create|find|fix|generate|get|give|list|make|provide|recommend|send|show|suggest|write",
  "analy[sz]e|build|compress|convert|debug|delete|deploy|draft|draw|extract|forecast|merge|optimi[sz]e|plot|predict",
  "publish|refactor|remove|rename|resize|review|run|split|summari[sz]e|translate|update|upload",
].join("|");
/** A word that an object follows is taken for a verb. */
const ORDERS = String.raw`(?:${COMMON_VERBS}|\w+(?: up| out)? (?:the|an?|my|our|me|us|this|these|those|it|them|some|all|any|every))\b`;
const POSSIBLE = new RegExp(String.raw`[.?!;]\s+|,?\s+and\s+(?=${ASKS}|${ORDERS})|[。？！；\n]|，?并(?![发行列])`, "i");
/** A sentence that gives background, and asks for nothing. */
const STATEMENT = new RegExp(
  String.raw`^\W*(?!${ASKS})(?:I|we|you|they|my|our|the|an?|this|these|that|it|there|here)\b`,
  "i",
);
/** A longer request is a brief, whose sentences are details of one job. */
const LONGEST_SPLIT = 600;
/** Most requests have no joint, and this spares a one-shot command compiling the patterns above. */
const ANY_JOINT = /[.?!;,]\s| and | as well |\n|[，。？！；,并另此然接顺还以]/;
const MOST_TASKS = 4;

/** The tasks that a request may hold, or undefined if it reads as one. */
export function splitTasks(words: string): Split | undefined {
  if (words.length > LONGEST_SPLIT || !ANY_JOINT.test(words)) return undefined;
  const partsAt = (joint: RegExp, leastWords: number): string[] =>
    words
      .split(joint)
      .map((part) => part.trim())
      .filter((part) => sequenceOf(part).length >= leastWords);
  const explicit = partsAt(EXPLICIT, 1);
  if (explicit.length > 1) return { tasks: explicit.slice(0, MOST_TASKS), isExplicit: true };
  const possible = partsAt(POSSIBLE, 2).filter((part) => !STATEMENT.test(part));
  return possible.length > 1 ? { tasks: possible.slice(0, MOST_TASKS), isExplicit: false } : undefined;
}
