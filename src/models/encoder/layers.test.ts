import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../../test/support/scratch.js";
import { safetensors } from "../../../test/support/tiny-models.js";
import { runtimeIn } from "../runtime.js";
import { Safetensors } from "../safetensors.js";
import { Layers } from "./layers.js";
import { OnnxGraph } from "./onnx-graph.js";

it("does not overflow where all weights and inputs are at their largest", async () => {
  const folder = scratch({
    weights: safetensors({ "dense.weight": { shape: [16, 64], values: Array(1_024).fill(1) } }),
  });
  const graph = new OnnxGraph();
  const layers = new Layers(graph, new Safetensors(join(folder, "weights")), 0, graph.integers(0, 1, 2, 3));
  const sums = layers.dense(layers.quantize(graph.input("input", "Float32Array", [1, 4, 64])), "dense");
  const file = join(scratch({ graph: graph.encode(sums, [1, 4, 16]) }), "graph");
  const { session, Tensor } = await runtimeIn(scratch(), expect.fail).openSession(file, {
    threads: 1,
    optimize: false,
  });
  const output = await session.run({ input: new Tensor("float32", new Float32Array(256).fill(1), [1, 4, 64]) });
  layers.weights.close();
  expect([...output[sums].data].map((sum) => sum / 64)).toEqual(Array(64).fill(expect.closeTo(1, 1)));
});
