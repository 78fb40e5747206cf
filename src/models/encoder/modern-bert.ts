import { type ModelConfig, tokenLimit } from "./architecture.js";
import type { Layers } from "./layers.js";
import type { OnnxGraph } from "./onnx-graph.js";

/** ModernBERT: rotary positions, a norm before each block, gated dense layers, and a window in most layers. */
export function modernBert(layers: Layers, config: ModelConfig, tokens: string, positions: string): string {
  const { graph } = layers;
  const heads = config.num_attention_heads;
  const globalTheta = config.rope_parameters?.full_attention?.rope_theta ?? config.global_rope_theta ?? 160_000;
  const localTheta = config.rope_parameters?.sliding_attention?.rope_theta ?? config.local_rope_theta ?? globalTheta;
  const rotateGlobal = rotation(graph, config, globalTheta, positions);
  const rotateLocal = rotation(graph, config, localTheta, positions);
  const window = windowMask(graph, config, positions);
  let state = layers.norm(tokens, "embeddings.norm");

  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `layers.${index}`;
    const isGlobal = index % (config.global_attn_every_n_layers ?? 3) === 0;
    const rotate = isGlobal ? rotateGlobal : rotateLocal;
    const input = layers.quantize(index === 0 ? state : layers.norm(state, `${layer}.attn_norm`));
    const project = (part: number): string =>
      layers.splitHeads(layers.dense(input, `${layer}.attn.Wqkv`, part, 3), heads);
    const mask = isGlobal ? undefined : window;
    const attended = layers.attend(
      rotate(project(0)),
      rotate(project(1)),
      project(2),
      config.hidden_size / heads,
      mask,
    );
    state = graph.apply("Add", [state, layers.dense(layers.quantize(attended), `${layer}.attn.Wo`)]);

    const normed = layers.quantize(layers.norm(state, `${layer}.mlp_norm`));
    const activated = layers.activate(
      layers.dense(normed, `${layer}.mlp.Wi`, 0, 2),
      config.hidden_activation ?? "gelu",
    );
    const gated = graph.apply("Mul", [activated, layers.dense(normed, `${layer}.mlp.Wi`, 1, 2)]);
    state = graph.apply("Add", [state, layers.dense(layers.quantize(gated), `${layer}.mlp.Wo`)]);
  }
  return layers.norm(state, "final_norm");
}

function rotation(graph: OnnxGraph, config: ModelConfig, theta: number, positions: string): (input: string) => string {
  const limit = tokenLimit(config);
  const half = config.hidden_size / config.num_attention_heads / 2;
  const angles = Array.from(
    { length: limit * half },
    (_, cell) => Math.floor(cell / half) / theta ** ((cell % half) / half),
  );
  const cosines = graph.constant(Float32Array.from(angles, Math.cos), [limit, half]);
  const sines = graph.constant(Float32Array.from(angles, Math.sin), [limit, half]);
  const row = graph.apply("Unsqueeze", [positions, graph.integers(0)]);
  return (input) => graph.apply("ms.RotaryEmbedding", [input, row, cosines, sines]);
}

function windowMask(graph: OnnxGraph, config: ModelConfig, positions: string): string {
  const column = graph.apply("Unsqueeze", [positions, graph.integers(1)]);
  const distances = graph.apply("Abs", [graph.apply("Sub", [column, positions])]);
  const isFar = graph.apply("Greater", [distances, graph.integers((config.local_attention ?? 128) >> 1)]);
  return graph.apply("Where", [isFar, graph.scalar(-1e9), graph.scalar(0)]);
}
