/** A read-only map from strings to numbers that is used straight from its bytes, so opening one costs nothing. */
export class StringTable {
  /** For each slot of an open-addressed hash table: an entry's number from 1, or 0. */
  readonly #slots: Uint32Array;
  readonly #ends: Uint32Array;
  readonly #values: Uint32Array;
  readonly #text: Uint16Array;

  /** `bytes` must start on a multiple of four. */
  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    const [slots = 0, entries = 0] = new Uint32Array(buffer, byteOffset, 2);
    this.#slots = new Uint32Array(buffer, byteOffset + 8, slots);
    this.#ends = new Uint32Array(buffer, byteOffset + 8 + 4 * slots, entries + 1);
    this.#values = new Uint32Array(buffer, this.#ends.byteOffset + this.#ends.byteLength, entries);
    const start = this.#values.byteOffset + this.#values.byteLength;
    this.#text = new Uint16Array(buffer, start, (byteOffset + byteLength - start) / 2);
  }

  static pack(map: ReadonlyMap<string, number>): Buffer {
    const slots = new Uint32Array(2 ** Math.ceil(Math.log2(map.size * 1.5 + 2)));
    const ends = new Uint32Array(map.size + 1);
    let entry = 0;
    for (const key of map.keys()) {
      ends[entry + 1] = ends[entry]! + key.length;
      let slot = hash(key) & (slots.length - 1);
      while (slots[slot]) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = ++entry;
    }
    const numbers = [Uint32Array.of(slots.length, map.size), slots, ends, Uint32Array.from(map.values())];
    const text = Buffer.from([...map.keys()].join(""), "utf16le");
    return Buffer.concat([...numbers.map((array) => new Uint8Array(array.buffer)), text]);
  }

  get(key: string): number | undefined {
    const mask = this.#slots.length - 1;
    for (let slot = hash(key) & mask; this.#slots[slot]; slot = (slot + 1) & mask) {
      const entry = this.#slots[slot]!;
      const start = this.#ends[entry - 1]!;
      if (this.#ends[entry]! - start !== key.length) continue;
      let same = 0;
      while (same < key.length && this.#text[start + same] === key.charCodeAt(same)) same++;
      if (same === key.length) return this.#values[entry - 1];
    }
    return undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }
}

function hash(key: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) value = Math.imul(value ^ key.charCodeAt(index), 0x01000193);
  return value ^ (value >>> 15);
}
