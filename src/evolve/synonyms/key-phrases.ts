import { EVERYDAY_WORDS, STOP_CHARACTERS, STOP_WORDS } from "../../load/keywords/everyday-words.js";
import { isUnspaced } from "../../load/keywords/terms.js";

const LONGEST_WORDS = 3;
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

/** At most `count` short phrases that between them stand in most of `requests`, and in none of `others`. */
export function keyPhrases(requests: readonly string[], others: readonly string[], count: number): string[] {
  const elsewhere = others.join("\n").toLowerCase();
  let open = requests.map((request) => request.toLowerCase());
  const telling = new Map(open.flatMap(phrasesIn).filter(([phrase]) => !elsewhere.includes(phrase)));
  const chosen: string[] = [];
  while (chosen.length < count) {
    const [best] = [...telling]
      .map(([phrase, weight]) => ({ phrase, weight, covers: open.filter((text) => text.includes(phrase)).length }))
      .sort((one, other) => other.covers - one.covers || other.weight - one.weight);
    if (!best?.covers) break;
    chosen.push(best.phrase);
    open = open.filter((text) => !text.includes(best.phrase));
  }
  return chosen;
}

/** Runs of a few words that start and end on one that means something, each with how telling it is. */
function phrasesIn(text: string): [phrase: string, weight: number][] {
  const words = [...segmenter.segment(text)].filter(({ segment }) => segment !== " ");
  const phrases: [string, number][] = [];
  for (let first = 0; first < words.length; first++) {
    for (let last = first + 1; last < Math.min(words.length, first + LONGEST_WORDS); last++) {
      const run = words.slice(first, last + 1).map(({ segment }) => segment);
      if (!run.every((word) => /^\p{L}+$/u.test(word)) || isGrammar(run[0]!) || isGrammar(run.at(-1)!)) continue;
      const rare = run.filter((word) => !isGrammar(word) && !EVERYDAY_WORDS.has(word));
      const phrase = text.slice(words[first]!.index, words[last]!.index + run.at(-1)!.length);
      // A synonym calls for its skill outright, so a couple of Chinese characters is too little.
      if (rare.length === 0 || phrase.length < 4 || phrase.includes("redacted")) continue;
      const letters = rare.reduce((sum, word) => sum + word.length * (isUnspaced(word) ? 3 : 1), 0);
      phrases.push([phrase, letters / Math.sqrt(run.length)]);
    }
  }
  return phrases;
}

const isGrammar = (word: string): boolean =>
  STOP_WORDS.has(word) || [...word].every((each) => STOP_CHARACTERS.has(each));
