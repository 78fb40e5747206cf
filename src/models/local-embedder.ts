import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readJsonIfPresent } from "../base/files.js";
import type { Embedder } from "./embedder.js";
import type { ModelConfig } from "./encoder/architecture.js";
import { filesIn, POOLING, PROMPTS } from "./model-layout.js";
import { Prepared } from "./prepared.js";
import type { OpenSession } from "./runtime.js";
import { openEncoder, openOnnx, openStatic } from "./text-encoders.js";
import { openTokenizer } from "./tokenizer.js";

export interface LocalModel {
  /** Laid out as on the hub. */
  readonly folder: string;
  /** Where the files derived from it are kept. */
  readonly prepared: string;
  readonly threads: number;
  readonly openSession: OpenSession;
}

const OPENERS = { static: openStatic, encoder: openEncoder, onnx: openOnnx };

/** No model reads further than this, and tokenizing the rest would be wasted. */
const MAX_CHARACTERS = 4_000;

const loaded = new Map<string, { readonly embedder: Promise<Embedder>; users: number }>();

/** Libraries in one process share one copy of a model, which goes when the last of them closes. */
export async function openLocalEmbedder(model: LocalModel): Promise<Embedder> {
  const key = `${model.threads} ${model.prepared}`;
  const shared = loaded.get(key) ?? { embedder: loadOrPrepareAgain(model), users: 0 };
  loaded.set(key, shared);
  shared.users++;
  const embedder = await shared.embedder.catch((error: unknown) => {
    loaded.delete(key);
    throw error;
  });
  return {
    embed: embedder.embed,
    async close() {
      if (--shared.users > 0) return;
      loaded.delete(key);
      await embedder.close();
    },
  };
}

async function loadOrPrepareAgain(model: LocalModel): Promise<Embedder> {
  const wasPrepared = existsSync(model.prepared);
  try {
    return await load(model);
  } catch (error) {
    if (!wasPrepared) throw error;
    rmSync(model.prepared, { recursive: true, force: true });
    return load(model);
  }
}

async function load(model: LocalModel): Promise<Embedder> {
  const { folder, threads, openSession } = model;
  const prepared = new Prepared(model.prepared);
  const read = <Content>(path: string): Content => (readJsonIfPresent(join(folder, path)) ?? {}) as Content;
  const config = read<ModelConfig>("config.json");
  const pooling = read<Record<string, boolean>>(POOLING);
  const { prompts } = read<{ prompts?: Record<string, string> }>(PROMPTS);
  const files = filesIn(folder);
  const encoder = await OPENERS[files.kind]({
    weights: join(folder, files.weights),
    tokenizer: openTokenizer(join(folder, files.tokenizer), prepared),
    pooling: pooling.pooling_mode_cls_token ? "first" : pooling.pooling_mode_lasttoken ? "last" : "mean",
    config,
    prepared,
    threads,
    openSession,
  });
  const prefixes = { query: prompts?.query ?? "", document: prompts?.document ?? prompts?.passage ?? "" };
  return {
    async embed(texts, role) {
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push(await encoder.encode(prefixes[role] + text.slice(0, MAX_CHARACTERS)));
      return vectors;
    },
    close: encoder.close,
  };
}
