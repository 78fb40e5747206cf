import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { failed } from "../base/errors.js";
import { messages } from "./encoder/messages.js";

interface Entry {
  readonly dtype: string;
  readonly shape: readonly number[];
  readonly data_offsets: readonly [number, number];
}

const MAX_HEADER_BYTES = 100_000_000;

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const size = exponent === 0 ? (bits & 1023) * 2 ** -24 : (1024 + (bits & 1023)) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}

function fromBrainFloats(bytes: ArrayBuffer): Float32Array {
  const halves = new Uint16Array(bytes);
  const whole = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) whole[index] = halves[index]! << 16;
  return new Float32Array(whole.buffer);
}

const DECODERS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F64: (bytes) => new Float32Array(new Float64Array(bytes)),
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => Float32Array.from(new Uint16Array(bytes), fromHalf),
  BF16: fromBrainFloats,
  I64: (bytes) => Float32Array.from(new BigInt64Array(bytes), Number),
  I32: (bytes) => new Float32Array(new Int32Array(bytes)),
  I8: (bytes) => new Float32Array(new Int8Array(bytes)),
};

/** Reads tensors, or single rows of them, from a safetensors file. A token table never has to be in memory. */
export class Safetensors {
  readonly #path: string;
  readonly #file: number;
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #start: number;

  constructor(path: string) {
    this.#path = path;
    this.#file = openSync(path, "r");
    try {
      const length = Number(new BigUint64Array(this.#read(0, 8))[0]);
      if (length > MAX_HEADER_BYTES) throw new RangeError("The header is too long.");
      const { __metadata__, ...entries } = JSON.parse(Buffer.from(this.#read(8, length)).toString());
      // Models saved with a task's head put the encoder's name in front of its tensors.
      const bare = (name: string): string => name.replace(/^(?:bert|roberta|model)\./, "");
      this.#entries = new Map(Object.entries<Entry>(entries).map(([name, entry]) => [bare(name), entry]));
      this.#start = 8 + length;
      const end = Math.max(...[...this.#entries.values()].map((entry) => entry.data_offsets[1]));
      if (fstatSync(this.#file).size < this.#start + end) throw new RangeError("The file is cut short.");
    } catch (cause) {
      this.close();
      throw failed(messages.notWhole({ path }), { cause });
    }
  }

  has(name: string): boolean {
    return this.#entries.has(name);
  }

  shape(name: string): readonly number[] {
    return this.#entry(name).shape;
  }

  tensor(name: string): Float32Array {
    return this.rows(name, 0, this.shape(name)[0]!);
  }

  rows(name: string, first: number, count = 1): Float32Array {
    const { dtype, shape, data_offsets: span } = this.#entry(name);
    const decode = DECODERS[dtype];
    if (!decode) throw failed(messages.numberType({ path: this.#path, dtype }));
    if (!(first >= 0 && first + count <= shape[0]!)) {
      throw failed(messages.noRow({ path: this.#path, row: first + count - 1, name }));
    }
    const rowBytes = (span[1] - span[0]) / shape[0]!;
    return decode(this.#read(this.#start + span[0] + first * rowBytes, count * rowBytes));
  }

  close(): void {
    closeSync(this.#file);
  }

  #entry(name: string): Entry {
    const entry = this.#entries.get(name);
    if (!entry) throw failed(messages.noTensor({ path: this.#path, name }));
    return entry;
  }

  #read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    readSync(this.#file, bytes, 0, length, position);
    return bytes.buffer;
  }
}
