import { bilingual } from "../../base/chinese.js";
import { EVERYDAY_WORDS } from "../../load/keywords/everyday-words.js";
import { runsOf, termOf, wordsOf } from "../../load/keywords/terms.js";
import { clausesOf, instructionIn } from "./clauses.js";

/** What a correction asks for, apart from its tone. */
export interface Lesson {
  /** Each content word: wanted (1), ruled out (-1), or only mentioned (0). */
  readonly terms: ReadonlyMap<number, number>;
  /** Its instruction. Undefined if it only complains. */
  readonly rule?: string;
  /** It tells of something left out. */
  readonly omission: boolean;
  /** It names one occasion, such as a ticket or a day, and so cannot stand in a skill as it is worded. */
  readonly occasional: boolean;
}

const RULED_OUT = bilingual(
  /\b(?:not(?! leave out)|don['’]?t|never|stop|avoid|without|instead of|rather than)\b|不要(?!漏掉)|不用|不[准準]|不许|不能|不是|(?<![分区类级特识性])别/,
);
const OCCASION = bilingual(
  /\b(?:ticket|issue|pr|pull request|order|invoice|commit) #?(?:[a-z]+-)?[a-f]*\d|(?<!\S)#\d{1,5}\b(?<!#000)|\b\d{4}-\d\d-\d\d\b/,
  /\b(?:for|under|on) (?!utf|iso|sha|rfc|aes|gpt)[a-z]{2,}-\d{2,}\b|\b(?:publish|release|ship|tag|bump)(?: it)?(?: as| to)?(?: version)? v?\d+\.\d/,
  /\b(?:today|tonight|tomorrow|this (?:time|once|week))\b(?!['’]s)|(?:工单|订单|单号) ?#?[a-z-]*\d|(?:发布?|升到)(?:版本)? ?v?\d+\.\d|今天(?!的)|明天|这一?次/,
);
const TONE_WORDS = new Set(["forgot", "leave", "always", "instead", "wrong", "used", "using", "told", "said", "应该"]);
/** Too common to route by, yet often what a correction is about. */
const TOPIC_WORDS = new Set([
  "test",
  "build",
  "plan",
  "name",
  "list",
  "ask",
  "update",
  "check",
  "status",
  "检查",
  "状态",
]);

/** The words of a text that say what it is about. */
export function termsIn(text: string): number[] {
  const words = runsOf(text.replace(/(?<![应作费通引复])用(?![户例途法])|先|一律|必须|不要漏掉/g, " ")).flatMap(
    wordsOf,
  );
  return words
    .filter((word) => TOPIC_WORDS.has(word) || !(EVERYDAY_WORDS.has(word) || TONE_WORDS.has(word)))
    .map(termOf);
}

export function lessonOf(correction: string): Lesson {
  const clauses = clausesOf(correction.replace(/```[\s\S]*?(?:```|$)|^>.*$/gm, ""));
  const terms = new Map<number, number>();
  for (const { text, kind } of clauses) {
    for (const [index, part] of text.split(RULED_OUT).entries()) {
      const sign = index > 0 ? -1 : kind === "complaint" || kind === "statement" ? 0 : 1;
      for (const term of termsIn(part)) terms.set(term, Math.sign((terms.get(term) ?? 0) + sign));
    }
  }
  const rule = instructionIn(clauses);
  const omission = clauses.some(({ kind }) => kind === "omission");
  return { terms, rule, omission, occasional: OCCASION.test(rule ?? correction) };
}

/** Whether two corrections ask for one thing. The same words with the sense turned round do not. */
export function isSameLesson(one: Lesson, other: Lesson, similarity: number): boolean {
  const shared = [...one.terms].filter(([term]) => other.terms.has(term));
  const opposed = shared.filter(([term, sign]) => sign * other.terms.get(term)! < 0);
  if (shared.length === 0 || 2 * opposed.length >= shared.length) return false;
  const fewest = Math.min(one.terms.size, other.terms.size);
  // Sharing one word of two each is how "update the changelog" resembles "update the lockfile".
  if (shared.length === 1 && fewest > 1) return false;
  return (2 * shared.length) / (one.terms.size + other.terms.size) >= similarity;
}
