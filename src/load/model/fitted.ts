import numbers from "./fitted.json" with { type: "json" };
import type { Network } from "./network.js";
import type { TextModel } from "./text-model.js";

/** One network for libraries that have vectors, and one for those that have none. */
export type Networks = Readonly<Record<"keywords" | "vectors", Network>>;

/** Everything that routing learned from data. `bench/fit/fit.ts` writes it. */
export interface Fitted {
  readonly requestWords: TextModel;
  readonly requestVector: {
    /** Of the embedding model that it was fitted with. */
    readonly signature: readonly number[];
    readonly weights: readonly (readonly number[])[];
    readonly biases: readonly number[];
  };
  /** The logarithm of the share of published skills that hold a word. */
  readonly commonness: TextModel;
  readonly skillWords: TextModel;
  /** How often real prompts need a skill of each stage. */
  readonly stageShares: readonly number[];
  readonly relevance: Networks;
  readonly feedback: Networks;
}

export const fitted: Fitted = numbers;
