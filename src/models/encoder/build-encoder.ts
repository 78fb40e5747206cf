import { failed } from "../../base/errors.js";
import type { Safetensors } from "../safetensors.js";
import type { ModelConfig, Pooling } from "./architecture.js";
import { bert } from "./bert.js";
import { Layers } from "./layers.js";
import { messages } from "./messages.js";
import { modernBert } from "./modern-bert.js";
import { OnnxGraph } from "./onnx-graph.js";

/**
 * An 8-bit ONNX graph of the encoder, from token vectors to their final states. The token table, which is most of a
 * multilingual model, stays out of it and is read from disk row by row.
 */
export function buildEncoder(config: ModelConfig, weights: Safetensors, pooling: Pooling): Uint8Array {
  const isModern = config.model_type === "modernbert";
  if (!isModern && (config.position_embedding_type ?? "absolute") !== "absolute") {
    throw failed(messages.positions());
  }
  const graph = new OnnxGraph();
  const tokens = graph.input("tokens", "Float32Array", [1, "length", config.hidden_size]);
  const positions = graph.input("positions", "BigInt64Array", ["length"]);
  const layers = new Layers(graph, weights, config.norm_eps ?? config.layer_norm_eps ?? 1e-12, positions);
  const states = (isModern ? modernBert : bert)(layers, config, { tokens, positions }, pooling);
  return graph.encode(graph.apply("Identity", [states], {}, "last_hidden_state"), [1, "kept", config.hidden_size]);
}
