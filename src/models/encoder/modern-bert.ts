import { type ModelConfig, type Pooling, tokenLimit } from "./architecture.js";
import type { EncoderInputs, Layers } from "./layers.js";
import type { OnnxGraph } from "./onnx-graph.js";

/** Of a long text, the last layers see this share of the tokens, and at least so many. */
const HEEDED = { percent: 40, least: 32 };

/**
 * ModernBERT: rotary positions, a norm before each block, gated dense layers, and a window in most layers.
 * Where only the first token's state is wanted, the last layers leave out the tokens that hardly bear on it.
 */
export function modernBert(layers: Layers, config: ModelConfig, inputs: EncoderInputs, pooling: Pooling): string {
  const { graph } = layers;
  const { num_attention_heads: heads, num_hidden_layers: depth, global_attn_every_n_layers: period = 3 } = config;
  const globalTheta = config.rope_parameters?.full_attention?.rope_theta ?? config.global_rope_theta ?? 160_000;
  const localTheta = config.rope_parameters?.sliding_attention?.rope_theta ?? config.local_rope_theta ?? globalTheta;
  const rotateGlobal = rotation(graph, config, globalTheta);
  const rotateLocal = rotation(graph, config, localTheta);
  let { positions } = inputs;
  let window = windowMask(graph, config, positions);
  let state = layers.norm(inputs.tokens, "embeddings.norm");

  for (let index = 0; index < depth; index++) {
    const layer = `layers.${index}`;
    const isGlobal = index % period === 0;
    const input = layers.quantize(index === 0 ? state : layers.norm(state, `${layer}.attn_norm`));
    const project = (part: number): string => layers.dense(input, `${layer}.attn.Wqkv`, part, 3);
    const rotated = (part: number): string =>
      layers.splitHeads((isGlobal ? rotateGlobal : rotateLocal)(project(part), positions), heads);
    const mask = isGlobal ? undefined : window;
    const attention = layers.attention(rotated(0), rotated(1), config.hidden_size / heads, mask);
    let attended = layers.attend(attention, layers.splitHeads(project(2), heads));

    const isLast = index === depth - 1;
    if (pooling === "first" && (isLast || (isGlobal && index + period >= depth))) {
      const kept = isLast ? graph.integers(0) : mostHeeded(graph, attention, positions);
      state = graph.apply("Gather", [state, kept], { axis: 1 });
      attended = graph.apply("Gather", [attended, kept], { axis: 1 });
      positions = graph.apply("Gather", [positions, kept]);
      window = windowMask(graph, config, positions);
      layers.narrowTo(positions);
    }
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

/** The places of the first token, and then of those that it attends to most. */
function mostHeeded(graph: OnnxGraph, attention: string, positions: string): string {
  const ofFirst = graph.apply("Gather", [attention, graph.integers(0)], { axis: 2 });
  const heed = graph.apply("ReduceMean", [ofFirst], { axes: [0, 1, 2], keepdims: 0 });
  const order = graph.apply("Where", [graph.apply("Equal", [positions, graph.integers(0)]), graph.scalar(2), heed]);
  const length = graph.apply("Shape", [positions]);
  const share = graph.apply("Div", [graph.apply("Mul", [length, graph.integers(HEEDED.percent)]), graph.integers(100)]);
  const count = graph.apply("Min", [length, graph.apply("Max", [share, graph.integers(HEEDED.least)])]);
  return graph.placesOfLargest(order, count);
}

/** Rotary positions, from plain operators: the runtime's own is three times as slow. */
function rotation(graph: OnnxGraph, config: ModelConfig, theta: number): (input: string, positions: string) => string {
  const { hidden_size: width, num_attention_heads: heads } = config;
  const half = width / heads / 2;
  const table = (of: (angle: number, isFirstHalf: boolean) => number): string => {
    const cells = Float32Array.from({ length: tokenLimit(config) * width }, (_, cell) =>
      of(Math.floor(cell / width) / theta ** ((cell % half) / half), cell % (2 * half) < half),
    );
    return graph.constant(cells, [tokenLimit(config), 2 * heads, half]);
  };
  const tables = [table(Math.cos), table((angle, isFirstHalf) => Math.sin(isFirstHalf ? -angle : angle))];
  const otherHalves = graph.integers(...Array.from({ length: 2 * heads }, (_, place) => place ^ 1));
  const rowsAt = new Map<string, string[]>();
  return (input, positions) => {
    const rows = rowsAt.get(positions) ?? tables.map((each) => graph.apply("Gather", [each, positions]));
    rowsAt.set(positions, rows);
    const halves = graph.apply("Reshape", [input, graph.integers(1, 0, 2 * heads, half)]);
    const swapped = graph.apply("Gather", [halves, otherHalves], { axis: 2 });
    return graph.apply("Add", [graph.apply("Mul", [halves, rows[0]!]), graph.apply("Mul", [swapped, rows[1]!])]);
  };
}

function windowMask(graph: OnnxGraph, config: ModelConfig, positions: string): string {
  const column = graph.apply("Unsqueeze", [positions, graph.integers(1)]);
  const distances = graph.apply("Abs", [graph.apply("Sub", [column, positions])]);
  const isFar = graph.apply("Greater", [distances, graph.integers((config.local_attention ?? 128) >> 1)]);
  return graph.apply("Where", [isFar, graph.scalar(-1e9), graph.scalar(0)]);
}
