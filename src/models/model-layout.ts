import { existsSync } from "node:fs";
import { join } from "node:path";
import { invalid } from "../base/errors.js";
import { readJsonIfPresent } from "../base/files.js";
import { messages } from "./embedding-messages.js";
import { type ModelConfig, TOKEN_TABLES } from "./encoder/architecture.js";

export interface ModelFiles {
  /** `static`: a vector for each token, as in Model2Vec. `encoder`: a transformer's weights. `onnx`: a whole graph. */
  readonly kind: "static" | "encoder" | "onnx";
  readonly weights: string;
  readonly tokenizer: string;
  /** These two, and the small files that say how to use them. */
  readonly all: readonly string[];
}

export const POOLING = "1_Pooling/config.json";
export const PROMPTS = "config_sentence_transformers.json";
const SMALL_FILES = ["config.json", "tokenizer_config.json", POOLING, PROMPTS];
const GRAPHS = ["onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx"];
const STATIC_MODULE = "0_StaticEmbedding/";

/** Which files of a model, on the hub or in a folder, make an embedder. `config` is its config.json, if any. */
export function filesToUse(name: string, has: (path: string) => boolean, config: unknown): ModelFiles {
  const { model_type: type, num_hidden_layers: layers } = (config ?? {}) as Partial<ModelConfig>;
  const prefix = has(`${STATIC_MODULE}model.safetensors`) ? STATIC_MODULE : "";
  const tokenizer = `${prefix}tokenizer.json`;
  const tensors = `${prefix}model.safetensors`;
  if (!has(tokenizer)) throw invalid(messages.noTokenizer({ name }));
  const using = (kind: ModelFiles["kind"], weights: string, ...more: string[]): ModelFiles => ({
    kind,
    weights,
    tokenizer,
    all: [...SMALL_FILES.filter(has), tokenizer, weights, ...more.filter(has)],
  });

  if (has(tensors) && (prefix || type === "model2vec" || (!type && !layers))) return using("static", tensors);
  // A layer after pooling is part of the model, and only an exported graph holds it.
  if (has(tensors) && TOKEN_TABLES.has(type) && !has("2_Dense/config.json")) return using("encoder", tensors);
  const graph = GRAPHS.find(has);
  if (graph) return using("onnx", graph, `${graph}_data`);
  throw invalid(messages.noWeights({ name }));
}

/** The same for a model that lies in a folder. */
export const filesIn = (folder: string): ModelFiles =>
  filesToUse(folder, (path) => existsSync(join(folder, path)), readJsonIfPresent(join(folder, "config.json")));

export const needsRuntime = (folder: string): boolean => filesIn(folder).kind !== "static";
