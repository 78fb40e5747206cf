// Which words follow each other in a skill, as one Bloom filter a skill. Postings for pairs would triple the index,
// and pairs are only ever asked of the few skills that single words have already found.

/** Skill `i` has the bytes from `pairStarts[i]` up to `pairStarts[i + 1]`. */
export interface WordPairs {
  readonly pairStarts: Uint32Array;
  readonly pairBits: Uint8Array;
}

/** With three bits set for each pair, about one absent pair in a hundred seems present. */
const BYTES_PER_PAIR = 1.5;
const PROBES = 3;
const LEAST_BYTES = 64;
const MOST_PAIRS = 4_000;

export function pairOf(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
  return mixed ^ (mixed >>> 15);
}

const bitOf = (pair: number, probe: number, bits: number): number =>
  (Math.imul(pair, 0x2c1b3c6d + 0x297a2d38 * probe) >>> 8) % bits;

/** The filter of the first `count` terms of a skill. */
export function pairFilter(terms: Int32Array, count: number): Uint8Array {
  const filter = new Uint8Array(Math.max(LEAST_BYTES, Math.ceil(count * BYTES_PER_PAIR)));
  for (let place = 1; place < count; place++) {
    const pair = pairOf(terms[place - 1]!, terms[place]!);
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(pair, probe, filter.length * 8);
      filter[bit >>> 3]! |= 1 << (bit & 7);
    }
  }
  return filter;
}

/** Room for as many of a skill's terms as its filter takes. */
export const newTermBuffer = (): Int32Array => new Int32Array(MOST_PAIRS);

export function filterAt({ pairStarts, pairBits }: WordPairs, position: number): Uint8Array {
  return pairBits.subarray(pairStarts[position], pairStarts[position + 1]);
}

export function joinFilters(filters: readonly Uint8Array[]): WordPairs {
  const pairStarts = new Uint32Array(filters.length + 1);
  for (const [position, { length }] of filters.entries()) pairStarts[position + 1] = pairStarts[position]! + length;
  return { pairStarts, pairBits: Buffer.concat(filters) };
}

export function holdsPair(filter: Uint8Array, pair: number): boolean {
  for (let probe = 0; probe < PROBES; probe++) {
    const bit = bitOf(pair, probe, filter.length * 8);
    if ((filter[bit >>> 3]! & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}
