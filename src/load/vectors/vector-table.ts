import { bestOf } from "../best-of.js";
import { dot } from "./arithmetic.js";
import type { Point } from "./vector-space.js";

/** A point as it is stored: its unspaced share, then its vector, each number times `SCALE`. */
export type Row = Int16Array;

const SCALE = 32_767;
/** Up to this many rows are compared exactly. A larger table is first narrowed to a shortlist by the signs alone. */
const EXACT_ROWS = 800;
const SHORTLIST = 320;

export function rowOf({ vector, unspaced }: Point): Row {
  return new Int16Array([unspaced, ...vector].map((value) => Math.round(value * SCALE)));
}

export function pointIn(row: Row): Point {
  return { unspaced: row[0]! / SCALE, vector: Float32Array.from(row.subarray(1), (value) => value / SCALE) };
}

/** Finds the rows nearest to a vector. An item that has no row yet is near nothing. */
export class VectorTable {
  readonly #rows: readonly (Row | undefined)[];
  /** The indexes that have a row. The signs are in this order. */
  readonly #present: readonly number[];
  readonly #words: number;
  /** The mean row, around which signs are taken. */
  readonly #middle: Float32Array;
  readonly #signs: Int32Array;
  /** The parts of a request are first tried with the vector of the whole. */
  readonly #compared = new WeakMap<Point, (readonly [index: number, cosine: number])[]>();

  constructor(rows: readonly (Row | undefined)[], width: number) {
    const present = rows.filter((row) => row !== undefined);
    this.#rows = rows;
    this.#present = [...rows.keys()].filter((index) => rows[index]);
    this.#words = present.length > EXACT_ROWS ? Math.ceil(width / 32) : 0;
    this.#middle = new Float32Array(width);
    this.#signs = new Int32Array(present.length * this.#words);
    const sample = present.filter((_, place) => place % Math.ceil(present.length / EXACT_ROWS) === 0);
    for (const row of sample) for (let at = 0; at < width; at++) this.#middle[at]! += row[at + 1]! / sample.length;
    if (this.#words === 0) return;
    for (const [place, row] of present.entries()) this.#writeSigns(row, this.#signs, place * this.#words);
  }

  has(index: number): boolean {
    return this.#rows[index] !== undefined;
  }

  unspacedAt(index: number): number {
    return (this.#rows[index]?.[0] ?? 0) / SCALE;
  }

  /** A row's mean cosine with all rows. One that is like the others is near to many requests that it does not serve. */
  centrality(index: number): number {
    return this.cosine(this.#middle, index) / SCALE;
  }

  /** A vector's mean cosine with all rows. */
  meanCosine(vector: Float32Array): number {
    return dot(vector, this.#middle) / SCALE;
  }

  cosine(vector: Float32Array, index: number): number {
    const row = this.#rows[index];
    if (!row) return 0;
    // Four sums, so that each addition need not wait for the one before it.
    let [a, b, c, d, at] = [0, 0, 0, 0, 0];
    for (; at + 3 < vector.length; at += 4) {
      a += vector[at]! * row[at + 1]!;
      b += vector[at + 1]! * row[at + 2]!;
      c += vector[at + 2]! * row[at + 3]!;
      d += vector[at + 3]! * row[at + 4]!;
    }
    for (; at < vector.length; at++) a += vector[at]! * row[at + 1]!;
    return (a + b + c + d) / SCALE;
  }

  /** The indexes of the best rows, by what `rate` makes of their cosines. It must give more than 0 for a row to count. */
  nearest(point: Point, count: number, rate: (cosine: number, index: number) => number): number[] {
    let compared = this.#compared.get(point);
    if (!compared) {
      const shortlist = this.#words === 0 ? this.#present : this.#shortlist(point);
      compared = shortlist.map((index) => [index, this.cosine(point.vector, index)]);
      this.#compared.set(point, compared);
    }
    const scores = new Float32Array(compared.map(([index, cosine]) => rate(cosine, index)));
    return bestOf(scores, count).map((place) => compared[place]![0]);
  }

  #shortlist(point: Point): number[] {
    const words = this.#words;
    const signs = this.#signs;
    const wanted = new Int32Array(words);
    this.#writeSigns(rowOf(point), wanted, 0);
    const distances = new Uint16Array(this.#present.length);
    const counts = new Uint32Array(words * 32 + 1);
    for (let index = 0; index < distances.length; index++) {
      let distance = 0;
      for (let word = 0; word < words; word++) distance += bitsIn(signs[index * words + word]! ^ wanted[word]!);
      distances[index] = distance;
      counts[distance]!++;
    }
    let limit = 0;
    for (let taken = counts[0]!; taken < SHORTLIST; taken += counts[limit]!) limit++;
    const shortlist: number[] = [];
    for (let at = 0; at < distances.length; at++) if (distances[at]! <= limit) shortlist.push(this.#present[at]!);
    return shortlist;
  }

  #writeSigns(row: Row, signs: Int32Array, start: number): void {
    const middle = this.#middle;
    for (let first = 0; first < middle.length; first += 32) {
      let word = 0;
      const end = Math.min(first + 32, middle.length);
      // The sign bit of a difference, as a comparison would be mispredicted every other time.
      for (let at = first; at < end; at++) word |= (((middle[at]! | 0) - row[at + 1]!) >>> 31) << at;
      signs[start + (first >> 5)] = word;
    }
  }
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
