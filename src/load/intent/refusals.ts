const POLITE = "(?:(?:please|pls|and|but|so|just|also|ok(?:ay)?|then|now|you (?:should|must)|let['’]s),? )*";
const REFUSAL = new RegExp(
  [
    // An order not to. "The tests do not pass" has a subject, and "don't forget to" asks for the thing.
    String.raw`(?:^|(?<=[.!?;:,\n(–—-] ?)|\b(?=(?:but|and|please) ))${POLITE}(?:do not|don['’]?t|never|must not|no need (?:to|for)|stop using)\b(?! (?:forget|hesitate|know|understand|see|think|worry|mind|have|get|like|care|work|seem|pass|match)\b)(?:,[^,.]{1,40},)?`,
    String.raw`\b(?:I|we)(?: really)? (?:do not|don['’]?t) (?:want|need)\b|\b(?:without (?=using|running|\w+ing\b|the \S+ skill|[/$]\w)|instead of |rather than |not (?=[/$]\w|the \S+ skill))`,
    "(?<![要用需])(?:不要|不用(?![了的])|不需要|不必|不许|不准)(?!忘)|无需|无须|请勿|(?<![区分类级识特差个性告鉴辨判])别(?![的人名处忘])",
  ].join("|"),
  "gi",
);
/** A refusal covers the rest of its clause, a list of things included. */
const CLAUSE_END =
  /[.!?;)](?:\s|$)|[\n，。！？；）]| [–—-]+ |,? (?:but|just|only|instead)\b|, (?!(?:\S+ ){0,2}\S+,? (?:or|nor) |or |nor )|$/i;
/** Most requests have none, and this spares a one-shot command compiling the patterns above. */
const ANY_REFUSAL = /n['’]?t\b|\bno|never|without|instead|rather|stop|[不别勿无]/i;

export interface Wanted {
  readonly wanted: string;
  readonly refused: string;
}

/** Parts what the user asks for from what they rule out, as in "Look for bugs. Don't refactor anything." */
export function separateRefused(words: string): Wanted {
  if (!ANY_REFUSAL.test(words)) return { wanted: words, refused: "" };
  let [wanted, refused, done] = ["", "", 0];
  for (const { 0: opening, index } of words.matchAll(REFUSAL)) {
    if (index < done) continue;
    const start = index + opening.length;
    wanted += `${words.slice(done, index)} `;
    done = start + CLAUSE_END.exec(words.slice(start))!.index;
    refused += `${words.slice(start, done)}\n`;
  }
  return { wanted: (wanted + words.slice(done)).trim(), refused };
}
