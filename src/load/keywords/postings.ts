/** For each term, the skills that hold it. */
export interface Postings {
  /** Ascending. */
  readonly terms: Uint32Array;
  /** Term `i` has the postings from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  /** A skill's position (20 bits), then the term's count in its head (5) and in its body (7). */
  readonly postings: Uint32Array;
}

export const NO_POSTINGS: Postings = {
  terms: new Uint32Array(),
  starts: new Uint32Array(1),
  postings: new Uint32Array(),
};

export const POSITION_SHIFT = 12;
export const HEAD_SHIFT = 7;
export const HEAD_MASK = 31;
export const BODY_MASK = 127;

/** A term has 31 bits at most. */
const PAST_ALL_TERMS = 2 ** 31;
const COUNTS_MASK = (1 << POSITION_SHIFT) - 1;

/** The first place in an ascending array that holds `value` or more. */
export function lowerBound(sorted: Uint32Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function postingsOf({ terms, starts, postings }: Postings, term: number): Uint32Array {
  const slot = lowerBound(terms, term);
  return terms[slot] === term ? postings.subarray(starts[slot], starts[slot + 1]) : NO_POSTINGS.postings;
}

/** Counts the terms of one skill after another. */
export class PostingsBuilder {
  readonly #ids = new Map<number, number>();
  readonly #terms: number[] = [];
  /** By id: the place in `#log` of its latest posting. */
  readonly #latest: number[] = [];
  /** Pairs of an id and a posting. */
  #log = new Uint32Array(1 << 12);
  #length = 0;
  #skillStart = 0;
  #position = 0;

  /** A small number for a term, which callers can keep to save looking it up again. */
  idOf(term: number): number {
    let id = this.#ids.get(term);
    if (id === undefined) {
      id = this.#latest.push(-1) - 1;
      this.#ids.set(term, id);
      this.#terms.push(term);
    }
    return id;
  }

  termWith(id: number): number {
    return this.#terms[id]!;
  }

  startSkill(position: number): void {
    this.#position = position;
    this.#skillStart = this.#length;
  }

  add(id: number, head: number, body: number): void {
    if (this.#latest[id]! < this.#skillStart) this.#open(id);
    const place = this.#latest[id]!;
    const posting = this.#log[place]!;
    const heads = Math.min(HEAD_MASK, ((posting >>> HEAD_SHIFT) & HEAD_MASK) + head);
    const bodies = Math.min(BODY_MASK, (posting & BODY_MASK) + body);
    this.#log[place] = (this.#position << POSITION_SHIFT) | (heads << HEAD_SHIFT) | bodies;
  }

  #open(id: number): void {
    if (this.#length === this.#log.length) {
      const larger = new Uint32Array(this.#length * 2);
      larger.set(this.#log);
      this.#log = larger;
    }
    this.#log[this.#length] = id;
    this.#latest[id] = this.#length + 1;
    this.#length += 2;
  }

  finish(): Postings {
    const log = this.#log;
    const terms = Uint32Array.from(this.#ids.keys()).sort();
    const slots = new Uint32Array(terms.length);
    for (let slot = 0; slot < terms.length; slot++) slots[this.#ids.get(terms[slot]!)!] = slot;
    const starts = new Uint32Array(terms.length + 1);
    for (let place = 0; place < this.#length; place += 2) starts[slots[log[place]!]! + 1]!++;
    for (let slot = 0; slot < terms.length; slot++) starts[slot + 1]! += starts[slot]!;
    const next = starts.slice();
    const postings = new Uint32Array(this.#length / 2);
    for (let place = 0; place < this.#length; place += 2) postings[next[slots[log[place]!]!]!++] = log[place + 1]!;
    return { terms, starts, postings };
  }
}

/** The postings of `kept` at their skills' new positions (`moved`; -1 drops a skill), joined with those of `added`. */
export function mergePostings(kept: Postings, moved: Int32Array, added: Postings): Postings {
  if (kept.terms.length === 0) return added;
  const terms = new Uint32Array(kept.terms.length + added.terms.length);
  const starts = new Uint32Array(terms.length + 1);
  const postings = new Uint32Array(kept.postings.length + added.postings.length);
  let count = 0;
  let length = 0;
  for (let old = 0, fresh = 0; old < kept.terms.length || fresh < added.terms.length; ) {
    const oldTerm = old < kept.terms.length ? kept.terms[old]! : PAST_ALL_TERMS;
    const freshTerm = fresh < added.terms.length ? added.terms[fresh]! : PAST_ALL_TERMS;
    const term = Math.min(oldTerm, freshTerm);
    if (oldTerm === term) length = copyMoved(kept, old++, moved, postings, length);
    if (freshTerm === term) {
      for (let place = added.starts[fresh]!, end = added.starts[++fresh]!; place < end; place++) {
        postings[length++] = added.postings[place]!;
      }
    }
    if (length === starts[count]) continue;
    terms[count++] = term;
    starts[count] = length;
  }
  return {
    terms: terms.subarray(0, count),
    starts: starts.subarray(0, count + 1),
    postings: postings.subarray(0, length),
  };
}

/** Appends a term's postings to the first `length` of `target`, and gives the new length. */
function copyMoved(from: Postings, slot: number, moved: Int32Array, target: Uint32Array, length: number): number {
  const { postings, starts } = from;
  for (let place = starts[slot]!, end = starts[slot + 1]!; place < end; place++) {
    const posting = postings[place]!;
    const position = moved[posting >>> POSITION_SHIFT]!;
    if (position >= 0) target[length++] = (position << POSITION_SHIFT) | (posting & COUNTS_MASK);
  }
  return length;
}
