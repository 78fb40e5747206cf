import { failed } from "../../base/errors.js";
import type { Safetensors } from "../safetensors.js";
import { messages } from "./messages.js";
import type { OnnxGraph } from "./onnx-graph.js";

/** The 8-bit number that stands for zero. */
const ZERO = 128;

/** Activations as 8-bit numbers, with a scale for each token. */
export interface Quantized {
  readonly values: string;
  readonly scales: string;
}

/** The tokens' vectors, `[1, tokens, width]`, and their positions, `[tokens]`. */
export interface EncoderInputs {
  readonly tokens: string;
  readonly positions: string;
}

/** The building blocks of a transformer, over values shaped `[1, tokens, width]`. */
export class Layers {
  readonly graph: OnnxGraph;
  readonly weights: Safetensors;
  readonly #epsilon: number;
  readonly #zeroPoint: string;
  #perToken: { readonly one: string; readonly zero: string; readonly zeroPoint: string };

  constructor(graph: OnnxGraph, weights: Safetensors, epsilon: number, positions: string) {
    this.graph = graph;
    this.weights = weights;
    this.#epsilon = epsilon;
    this.#zeroPoint = graph.constant(Uint8Array.of(ZERO), []);
    this.#perToken = this.#constantsFor(positions);
  }

  /** From here on, only the tokens at these positions are left. */
  narrowTo(positions: string): void {
    this.#perToken = this.#constantsFor(positions);
  }

  #constantsFor(positions: string): { one: string; zero: string; zeroPoint: string } {
    const { graph } = this;
    const length = graph.apply("Shape", [positions]);
    const repeated = (value: string): string => graph.apply("Expand", [value, length]);
    return { one: repeated(graph.scalar(1)), zero: repeated(graph.scalar(0)), zeroPoint: repeated(this.#zeroPoint) };
  }

  /** Each token is taken for a channel: the runtime's own layer norm uses no vector instructions. */
  norm(input: string, name: string): string {
    const { graph, weights } = this;
    const { one, zero } = this.#perToken;
    const normed = graph.apply("InstanceNormalization", [input, one, zero], { epsilon: { float: this.#epsilon } });
    const result = graph.apply("Mul", [normed, graph.constant(weights.tensor(`${name}.weight`))]);
    if (!weights.has(`${name}.bias`)) return result;
    return graph.apply("Add", [result, graph.constant(weights.tensor(`${name}.bias`))]);
  }

  /** One scale for the whole text would let the few tokens with huge activations round the others to nothing. */
  quantize(input: string): Quantized {
    const { graph } = this;
    const largest = graph.apply("ReduceMax", [graph.apply("Abs", [input])], { axes: [-1] });
    const scales = graph.apply("Add", [graph.apply("Div", [largest, graph.scalar(127)]), graph.scalar(1e-12)]);
    const list = graph.apply("Reshape", [scales, graph.integers(-1)]);
    return { values: graph.apply("QuantizeLinear", [input, list, this.#perToken.zeroPoint], { axis: 1 }), scales };
  }

  /** A dense layer with 8-bit weights. `part` of `parts` picks one of several layers that are stored as one. */
  dense(input: Quantized, name: string, part = 0, parts = 1): string {
    const { graph, weights } = this;
    const [allOutputs, inputs] = weights.shape(`${name}.weight`) as [number, number];
    const outputs = allOutputs / parts;
    const rows = weights.rows(`${name}.weight`, part * outputs, outputs);
    const columns = new Int8Array(rows.length);
    const scales = new Float32Array(outputs);
    for (let output = 0; output < outputs; output++) {
      const row = rows.subarray(output * inputs, (output + 1) * inputs);
      const scale = reachOf(row) / 127;
      scales[output] = scale;
      for (let index = 0; index < inputs; index++) columns[index * outputs + output] = Math.round(row[index]! / scale);
    }
    const result = graph.apply("ms.MatMulIntegerToFloat", [
      input.values,
      graph.constant(columns, [inputs, outputs]),
      input.scales,
      graph.constant(scales),
      this.#zeroPoint,
    ]);
    if (!weights.has(`${name}.bias`)) return result;
    return graph.apply("Add", [result, graph.constant(weights.rows(`${name}.bias`, part * outputs, outputs))]);
  }

  activate(input: string, activation: string): string {
    if (activation === "gelu") return this.graph.apply("ms.Gelu", [input]);
    if (activation === "relu") return this.graph.apply("Relu", [input]);
    if (activation === "silu") return this.graph.apply("ms.QuickGelu", [input], { alpha: { float: 1 } });
    throw failed(messages.activation({ activation }));
  }

  /** From `[1, tokens, width]` to `[1, heads, tokens, width / heads]`. */
  splitHeads(input: string, heads: number): string {
    const split = this.graph.apply("Reshape", [input, this.graph.integers(1, 0, heads, -1)]);
    return this.graph.apply("Transpose", [split], { perm: [0, 2, 1, 3] });
  }

  /** How much each token attends to each, as `[1, heads, tokens, tokens]`. `mask` is added to the scores. */
  attention(query: string, key: string, headWidth: number, mask?: string): string {
    const { graph } = this;
    const scores = graph.apply("ms.FusedMatMul", [query, key], { transB: 1, alpha: { float: headWidth ** -0.5 } });
    return graph.apply("Softmax", [mask ? graph.apply("Add", [scores, mask]) : scores], { axis: -1 });
  }

  /** Takes values split into heads, and gives them joined again. */
  attend(attention: string, value: string): string {
    const { graph } = this;
    const mixed = graph.apply("Transpose", [graph.apply("MatMul", [attention, value])], { perm: [0, 2, 1, 3] });
    return graph.apply("Reshape", [mixed, graph.integers(1, 0, -1)]);
  }
}

/**
 * The largest of a row's weights, and of the sums of its pairs. Signed weights are the fast ones, but x86 processors
 * that lack VNNI add each pair's products in 16 bits, which overflow unless the pair's sum also fits in 8.
 */
function reachOf(row: Float32Array): number {
  let reach = 1e-12;
  for (let index = 0; index < row.length; index += 2) {
    const [one, other] = [row[index]!, row[index + 1] ?? 0];
    reach = Math.max(reach, Math.abs(one), Math.abs(other), Math.abs(one + other));
  }
  return reach;
}
