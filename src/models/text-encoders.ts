import type { Tensor } from "onnxruntime-web";
import { type ModelConfig, type Pooling, TOKEN_TABLES, tokenLimit } from "./encoder/architecture.js";
import type { Prepared } from "./prepared.js";
import type { OpenSession } from "./runtime.js";
import { Safetensors } from "./safetensors.js";
import type { TextTokenizer } from "./tokenizer.js";

/** Turns one text into one vector. Texts are never batched: that would make each vector depend on the others. */
export interface TextEncoder {
  encode(text: string): Promise<Float32Array>;
  close(): Promise<void>;
}

export interface ModelParts {
  readonly weights: string;
  readonly tokenizer: TextTokenizer;
  readonly config: ModelConfig;
  readonly pooling: Pooling;
  readonly prepared: Prepared;
  readonly threads: number;
  readonly openSession: OpenSession;
}

/** Most of any text is a few thousand tokens, whose vectors are read from the disk only once. */
const TOKENS_HELD = 4_000;
const GRAPH = "encoder.onnx";

/** Model2Vec: the weighted sum of the tokens' vectors. */
export async function openStatic({ weights, tokenizer }: ModelParts): Promise<TextEncoder> {
  const tensors = new Safetensors(weights);
  const table = tensors.has("embedding.weight") ? "embedding.weight" : "embeddings";
  const width = tensors.shape(table)[1]!;
  const [rowOf, weightOf] = ["mapping", "weights"].map((name) =>
    tensors.has(name) ? tensors.tensor(name) : undefined,
  );
  return {
    async encode(text) {
      const sum = new Float32Array(width);
      for (const id of tokenizer.known(text)) addTo(sum, tensors.rows(table, rowOf?.[id] ?? id), weightOf?.[id] ?? 1);
      return sum;
    },
    close: async () => tensors.close(),
  };
}

export async function openEncoder(parts: ModelParts): Promise<TextEncoder> {
  const { config, tokenizer, prepared, threads, openSession } = parts;
  const tensors = new Safetensors(parts.weights);
  if (!prepared.has(GRAPH)) {
    const { buildEncoder } = await import("./encoder/build-encoder.js");
    prepared.write(GRAPH, Buffer.from(buildEncoder(config, tensors, parts.pooling)));
  }
  const { session, Tensor } = await openSession(prepared.locate(GRAPH), { threads, optimize: false });
  const table = TOKEN_TABLES.get(config.model_type)!;
  const width = config.hidden_size;
  const rows = new Map<number, Float32Array>();
  const rowOf = (id: number): Float32Array => {
    if (rows.size >= TOKENS_HELD) rows.clear();
    if (!rows.has(id)) rows.set(id, tensors.rows(table, id));
    return rows.get(id)!;
  };
  return {
    async encode(text) {
      const ids = tokenizer.framed(text, tokenLimit(config));
      const vectors = new Float32Array(ids.length * width);
      for (const [place, id] of ids.entries()) vectors.set(rowOf(id), place * width);
      const output = await session.run({
        tokens: new Tensor("float32", vectors, [1, ids.length, width]),
        positions: new Tensor("int64", BigInt64Array.from(ids.keys(), BigInt), [ids.length]),
      });
      return pool(output.last_hidden_state!, parts.pooling);
    },
    async close() {
      tensors.close();
      await session.release();
    },
  };
}

export async function openOnnx(parts: ModelParts): Promise<TextEncoder> {
  const { weights, config, tokenizer, threads, pooling, openSession } = parts;
  const { session, Tensor } = await openSession(weights, { threads, optimize: true });
  return {
    async encode(text) {
      const ids = tokenizer.framed(text, tokenLimit(config));
      const inputs: Record<string, number[]> = {
        input_ids: ids,
        attention_mask: ids.map(() => 1),
        position_ids: [...ids.keys()],
      };
      const feed = session.inputNames.map((name) => {
        const values = BigInt64Array.from(inputs[name] ?? ids.map(() => 0), BigInt);
        return [name, new Tensor("int64", values, [1, ids.length])];
      });
      const output = await session.run(Object.fromEntries(feed));
      return pool(output.sentence_embedding ?? output.last_hidden_state ?? output[session.outputNames[0]!]!, pooling);
    },
    close: () => session.release(),
  };
}

function pool(states: Tensor, pooling: Pooling): Float32Array {
  const data = states.data as Float32Array;
  const width = states.dims.at(-1)!;
  if (pooling !== "mean") return pooling === "first" ? data.slice(0, width) : data.slice(-width);
  const sum = new Float32Array(width);
  for (let start = 0; start < data.length; start += width) addTo(sum, data.subarray(start, start + width), 1);
  return sum;
}

function addTo(sum: Float32Array, vector: Float32Array, weight: number): void {
  for (let index = 0; index < sum.length; index++) sum[index]! += weight * vector[index]!;
}
