import { RepertoireError } from "../../base/errors.js";
import type { Safetensors } from "../safetensors.js";
import type { OnnxGraph } from "./onnx-graph.js";

/** The 8-bit number that stands for zero. */
const ZERO = 128;

/** Activations as 8-bit numbers, with a scale for each token. */
export interface Quantized {
  readonly values: string;
  readonly scales: string;
}

/** The building blocks of a transformer, over values shaped `[1, tokens, width]`. */
export class Layers {
  readonly graph: OnnxGraph;
  readonly weights: Safetensors;
  readonly #epsilon: number;
  readonly #one: string;
  readonly #zeroPoint: string;

  constructor(graph: OnnxGraph, weights: Safetensors, epsilon: number) {
    this.graph = graph;
    this.weights = weights;
    this.#epsilon = epsilon;
    this.#one = graph.scalar(1);
    this.#zeroPoint = graph.constant(Uint8Array.of(ZERO), []);
  }

  norm(input: string, name: string): string {
    const inputs = [input, this.graph.constant(this.weights.tensor(`${name}.weight`))];
    if (this.weights.has(`${name}.bias`)) inputs.push(this.graph.constant(this.weights.tensor(`${name}.bias`)));
    return this.graph.apply("LayerNormalization", inputs, { epsilon: { float: this.#epsilon } });
  }

  /** One scale for the whole text would let the few tokens with huge activations round the others to nothing. */
  quantize(input: string): Quantized {
    const { graph } = this;
    const largest = graph.apply("ReduceMax", [graph.apply("Abs", [input])], { axes: [-1] });
    const scales = graph.apply("Add", [graph.apply("Div", [largest, graph.scalar(127)]), graph.scalar(1e-12)]);
    const scaled = graph.apply("Div", [input, scales]);
    return { values: graph.apply("QuantizeLinear", [scaled, this.#one, this.#zeroPoint]), scales };
  }

  /** A dense layer with 8-bit weights. `part` of `parts` picks one of several layers that are stored as one. */
  dense(input: Quantized, name: string, part = 0, parts = 1): string {
    const { graph, weights } = this;
    const [allOutputs, inputs] = weights.shape(`${name}.weight`) as [number, number];
    const outputs = allOutputs / parts;
    const rows = weights.rows(`${name}.weight`, part * outputs, outputs);
    // Unsigned: with signed weights the runtime's sums overflow on x86 processors that lack VNNI.
    const columns = new Uint8Array(rows.length);
    const scales = new Float32Array(outputs);
    for (let output = 0; output < outputs; output++) {
      const row = rows.subarray(output * inputs, (output + 1) * inputs);
      let largest = 1e-12;
      for (let index = 0; index < inputs; index++) largest = Math.max(largest, Math.abs(row[index]!));
      const scale = largest / 127;
      scales[output] = scale;
      for (let index = 0; index < inputs; index++)
        columns[index * outputs + output] = ZERO + Math.round(row[index]! / scale);
    }
    const product = graph.apply("ms.MatMulIntegerToFloat", [
      input.values,
      graph.constant(columns, [inputs, outputs]),
      this.#one,
      graph.constant(scales),
      this.#zeroPoint,
      this.#zeroPoint,
    ]);
    const result = graph.apply("Mul", [product, input.scales]);
    if (!weights.has(`${name}.bias`)) return result;
    return graph.apply("Add", [result, graph.constant(weights.rows(`${name}.bias`, part * outputs, outputs))]);
  }

  activate(input: string, activation: string): string {
    if (activation === "gelu") return this.graph.apply("ms.Gelu", [input]);
    if (activation === "relu") return this.graph.apply("Relu", [input]);
    if (activation === "silu") return this.graph.apply("Mul", [input, this.graph.apply("Sigmoid", [input])]);
    throw new RepertoireError("failed", `The activation "${activation}" is not supported. Give the model as ONNX.`);
  }

  /** From `[1, tokens, width]` to `[1, heads, tokens, width / heads]`. */
  splitHeads(input: string, heads: number): string {
    const split = this.graph.apply("Reshape", [input, this.graph.integers(1, 0, heads, -1)]);
    return this.graph.apply("Transpose", [split], { perm: [0, 2, 1, 3] });
  }

  /** Takes values split into heads, and gives them joined again. `mask` is added to the scores. */
  attend(query: string, key: string, value: string, headWidth: number, mask?: string): string {
    const { graph } = this;
    const scores = graph.apply("ms.FusedMatMul", [query, key], { transB: 1, alpha: { float: headWidth ** -0.5 } });
    const shares = graph.apply("Softmax", [mask ? graph.apply("Add", [scores, mask]) : scores], { axis: -1 });
    const mixed = graph.apply("Transpose", [graph.apply("MatMul", [shares, value])], { perm: [0, 2, 1, 3] });
    return graph.apply("Reshape", [mixed, graph.integers(1, 0, -1)]);
  }
}
