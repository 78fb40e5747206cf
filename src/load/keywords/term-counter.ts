import type { SkillProfile } from "../../library/catalog.js";
import { readBody } from "../../library/read-skill.js";
import { purposeOf } from "../../skill/purpose.js";
import { titleOf } from "../../skill/title.js";
import { PostingsBuilder } from "./postings.js";
import { isUnspaced, phraseTermsAt, runsOf, termIn, termOf, termSetOf, unitsOf, wordsOf } from "./terms.js";
import { phrasesOf } from "./triggers.js";
import { newTermBuffer, pairFilter } from "./word-pairs.js";

const NAME_WEIGHT = 2;
const MEMORY_SLOTS = 1 << 17;
const NO_TERM = -1;

/** By byte: 1 for the ASCII characters that part words. */
const PARTS_WORDS = new Uint8Array(256).map((_, code) =>
  code < 128 ? 1 - runsOf(String.fromCharCode(code)).length : 0,
);

export interface SkillCounts {
  readonly headLength: number;
  readonly bodyLength: number;
  readonly unspaced: number;
  readonly pairs: Uint8Array;
}

/** A name must be in Latin letters, so a skill in Chinese gives its own name in its title, before any subtitle. */
function namesOf(name: string, body: string): string[] {
  const title = titleOf(body).split(/[:：(（|—]/)[0]!;
  return runsOf(name).some(isUnspaced) ? [name] : [name, runsOf(title).filter(isUnspaced).join(" ")];
}

/** Counts the terms of skills into postings. A term of a name is counted as often as the name has terms. */
export class TermCounter {
  readonly builder = new PostingsBuilder();
  /** Two hashes of a word, then its term's id. Making a string of each word would take four times as long. */
  readonly #memory = new Int32Array(MEMORY_SLOTS * 3);
  readonly #idsByWord = new Map<string, number>();
  readonly #sequence = newTermBuffer();
  #sequenceLength = 0;
  #unspacedTerms = 0;

  count(profile: SkillProfile): SkillCounts {
    const { builder } = this;
    builder.startSkill(profile.position);
    this.#unspacedTerms = 0;
    this.#sequenceLength = 0;
    for (const phrase of phrasesOf(profile)) {
      const term = phraseTermsAt(unitsOf(phrase), 0).at(-1);
      if (term !== undefined) builder.add(builder.idOf(term), 1, 0);
    }
    const { purpose, excluded } = purposeOf(profile);
    const head = [purpose, ...phrasesOf(profile)].join("\n");
    const body = readBody(profile);
    const names = namesOf(profile.name, body);
    for (const named of names.map(termSetOf)) {
      for (const term of named) builder.add(builder.idOf(termIn("name", term)), named.size, 0);
    }
    const included = termSetOf(excluded && [...names, head].join("\n"));
    for (const term of termSetOf(excluded)) {
      if (!included.has(term)) builder.add(builder.idOf(termIn("excluded", term)), 1, 0);
    }
    const headLength = this.#add(names.join("\n"), NAME_WEIGHT, 0) + this.#add(head, 1, 0);
    const bodyLength = this.#add(body, 0, 1);
    const unspaced = Math.ceil((255 * this.#unspacedTerms) / (headLength + bodyLength || 1));
    return { headLength, bodyLength, unspaced, pairs: pairFilter(this.#sequence, this.#sequenceLength) };
  }

  /** Adds a text's terms, and gives their number. */
  #add(text: string, head: number, body: number): number {
    const memory = this.#memory;
    const bytes = Buffer.from(text);
    const size = bytes.length;
    let length = 0;
    for (let end = 0; end < size; end++) {
      const start = end;
      let first = 1;
      let second = 1;
      let allBits = 0;
      for (; end < size; end++) {
        const code = bytes[end]!;
        if (PARTS_WORDS[code] === 1) break;
        first = Math.imul(first ^ code, 0x9e3779b1);
        second = (Math.imul(second, 131) + code) | 0;
        allBits |= code;
      }
      if (end === start) continue;
      const slot = (first >>> 15) * 3;
      if (memory[slot] === first && memory[slot + 1] === second) {
        if (memory[slot + 2] === NO_TERM) continue;
        this.#addTerm(memory[slot + 2]!, head, body);
        length++;
        continue;
      }
      const ids = this.#idsOf(bytes.toString("utf8", start, end));
      if (ids.length <= 1 && allBits < 128) memory.set([first, second, ids[0] ?? NO_TERM], slot);
      for (const id of ids) this.#addTerm(id, head, body);
      length += ids.length;
    }
    return length;
  }

  #addTerm(id: number, head: number, body: number): void {
    this.builder.add(id, head, body);
    if (this.#sequenceLength < this.#sequence.length)
      this.#sequence[this.#sequenceLength++] = this.builder.termWith(id);
  }

  #idsOf(stretch: string): number[] {
    const ids: number[] = [];
    for (const run of runsOf(stretch)) {
      const words = wordsOf(run);
      if (isUnspaced(run)) this.#unspacedTerms += words.length;
      for (const word of words) {
        const id = this.#idsByWord.get(word) ?? this.builder.idOf(termOf(word));
        if (this.#idsByWord.size < MEMORY_SLOTS) this.#idsByWord.set(word, id);
        ids.push(id);
      }
    }
    return ids;
  }
}
