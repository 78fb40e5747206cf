import { firstPosition, type ModelConfig, tokenLimit } from "./architecture.js";
import type { EncoderInputs, Layers } from "./layers.js";

/** BERT and RoBERTa: learned positions, and a norm after each block. */
export function bert(layers: Layers, config: ModelConfig, { tokens, positions }: EncoderInputs): string {
  const { graph, weights } = layers;
  const { hidden_size: width, num_attention_heads: heads } = config;
  const limit = tokenLimit(config);
  const table = weights.rows("embeddings.position_embeddings.weight", firstPosition(config), limit);
  const placed = graph.apply("Add", [
    tokens,
    graph.apply("Gather", [graph.constant(table, [limit, width]), positions]),
  ]);
  const typed = graph.apply("Add", [
    placed,
    graph.constant(weights.rows("embeddings.token_type_embeddings.weight", 0)),
  ]);
  let state = layers.norm(typed, "embeddings.LayerNorm");

  const addOutput = (input: string, name: string): string =>
    layers.norm(
      graph.apply("Add", [state, layers.dense(layers.quantize(input), `${name}.dense`)]),
      `${name}.LayerNorm`,
    );

  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `encoder.layer.${index}`;
    const input = layers.quantize(state);
    const project = (name: string): string =>
      layers.splitHeads(layers.dense(input, `${layer}.attention.self.${name}`), heads);
    const attended = layers.attend(layers.attention(project("query"), project("key"), width / heads), project("value"));
    state = addOutput(attended, `${layer}.attention.output`);
    const widened = layers.dense(layers.quantize(state), `${layer}.intermediate.dense`);
    state = addOutput(layers.activate(widened, config.hidden_act ?? "gelu"), `${layer}.output`);
  }
  return state;
}
