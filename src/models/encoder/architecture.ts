/** The most tokens of a text that a model reads. */
const MAX_TOKENS = 256;

/** Which tokens' states make a text's vector. */
export type Pooling = "first" | "last" | "mean";

/** The fields of a model's config.json that are read. */
export interface ModelConfig {
  readonly model_type?: string;
  readonly hidden_size: number;
  readonly num_attention_heads: number;
  readonly num_hidden_layers: number;
  readonly max_position_embeddings?: number;
  readonly pad_token_id?: number;
  readonly position_embedding_type?: string;
  readonly hidden_act?: string;
  readonly hidden_activation?: string;
  readonly layer_norm_eps?: number;
  readonly norm_eps?: number;
  readonly local_attention?: number;
  readonly global_attn_every_n_layers?: number;
  readonly global_rope_theta?: number;
  readonly local_rope_theta?: number | null;
  readonly rope_parameters?: Readonly<Record<string, { readonly rope_theta?: number }>>;
}

/** The encoders that run straight from safetensors, each with the name of its token table. */
export const TOKEN_TABLES: ReadonlyMap<string | undefined, string> = new Map([
  ["bert", "embeddings.word_embeddings.weight"],
  ["roberta", "embeddings.word_embeddings.weight"],
  ["xlm-roberta", "embeddings.word_embeddings.weight"],
  ["modernbert", "embeddings.tok_embeddings.weight"],
]);

/** RoBERTa counts positions from just after its padding token. */
export function firstPosition(config: ModelConfig): number {
  return /roberta|mpnet/.test(config.model_type ?? "") ? (config.pad_token_id ?? 1) + 1 : 0;
}

export function tokenLimit(config: ModelConfig): number {
  return Math.min(MAX_TOKENS, (config.max_position_embeddings ?? Number.POSITIVE_INFINITY) - firstPosition(config));
}
