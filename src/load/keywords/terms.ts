import { stemmer } from "stemmer";
import { simplified } from "../../base/chinese.js";
import { STOP_CHARACTERS, STOP_WORDS } from "./everyday-words.js";

/** Scripts written without spaces, or with grammar joined to the word. They are matched by pairs of characters. */
export const UNSPACED = String.raw`\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af`;

// Letters by range: compiling Unicode's own classes would cost a one-shot command a millisecond each.
export const SPACED = String.raw`A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u0dff\u1e00-\u1fff`;

const RUNS = new RegExp(`[${SPACED}]+|[${UNSPACED}]+`, "g");
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const LONGEST_WORD = 40;
const KOREAN_ENDING =
  /(?<=.)(?:[합됩입]니[다까]|습니[다까]|[하해](?:세요|주세요|십시오|줘요?|요|다|는|고|여|서|기)|에서|으로|에게|[은는을를의에과와])$/;
/** Hiragana spells endings and particles, where kanji and katakana spell the words. */
const JAPANESE_GRAMMAR = /[\u3040-\u309f]+/;

export const isUnspaced = (run: string): boolean => run.charCodeAt(0) > 0xdff && STARTS_UNSPACED.test(run);

/** Words, and stretches of unspaced script. */
export const runsOf = (text: string): string[] => normalized(text).match(RUNS) ?? [];

/** Full-width letters and digits become the usual ones, and traditional Chinese characters the simplified ones. */
export const normalized = (text: string): string => simplified(text.normalize("NFKC"));

/** The words that a run is matched by: itself and its camel-case parts, or its pairs of characters. */
export function wordsOf(run: string): string[] {
  if (isUnspaced(run)) return run.replace(KOREAN_ENDING, "").split(JAPANESE_GRAMMAR).flatMap(pairsOf);
  if (run.length > LONGEST_WORD) return [];
  const parts = run.split(/(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})/);
  return (parts.length > 1 ? [run, ...parts] : parts)
    .map((word) => word.toLowerCase())
    .filter((word) => !STOP_WORDS.has(word));
}

function pairsOf(run: string): string[] {
  const pairs: string[] = [];
  const counts = (index: number): boolean => index >= 0 && index < run.length && !STOP_CHARACTERS.has(run[index]!);
  for (let index = 0; index < run.length; index++) {
    if (!counts(index)) continue;
    if (counts(index + 1)) pairs.push(run.slice(index, index + 2));
    else if (!counts(index - 1)) pairs.push(run[index]!);
  }
  return pairs;
}

// A term is a 31-bit hash, so the index holds no strings. The top bit sets phrases apart from words.
const SEED = 0x811c9dc5;
const PHRASE = 1 << 30;

export function extend(hash: number, text: string): number {
  let next = hash;
  for (let index = 0; index < text.length; index++) next = Math.imul(next ^ text.charCodeAt(index), 0x01000193);
  return next;
}

/** Forms of one word share a term. */
export function termOf(word: string): number {
  return extend(SEED, isUnspaced(word) ? word : stemmer(word)) >>> 2;
}

/** A term as it stands in a skill's name, or in what its description rules out. */
export const termIn = (field: "name" | "excluded", term: number): number => extend(term, field) >>> 2;

/** A text's words, as routing knows them. */
export const termSetOf = (text: string): Set<number> => new Set(runsOf(text).flatMap(wordsOf).map(termOf));

/** What phrases are made of: lower-case words without a plural s, and single characters of unspaced script. */
export function unitsOf(text: string): string[] {
  return runsOf(text).flatMap((run) => (isUnspaced(run) ? [...run] : run.toLowerCase().replace(/(?<=..)s$/, "")));
}

/** A longer phrase is looked up by its start. */
const PHRASE_UNITS = 4;

/** The terms of the phrases of each length that begin at `start`. */
export function phraseTermsAt(units: readonly string[], start: number): number[] {
  let hash = SEED;
  return units.slice(start, start + PHRASE_UNITS).map((unit) => {
    hash = extend(hash, unit);
    return (hash >>> 2) | PHRASE;
  });
}

const CHARACTERS_PER_WORD = 1.7;

/** How much of a text, from 0 to 1, is in Chinese or another unspaced script. */
export function unspacedShare(text: string): number {
  let unspaced = 0;
  let spaced = 0;
  for (const run of runsOf(text)) {
    if (isUnspaced(run)) unspaced += run.length / CHARACTERS_PER_WORD;
    else if (run.charAt(0) > "9") spaced++;
  }
  return unspaced && unspaced / (unspaced + spaced);
}
