import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { embedMany } from "ai";
import { batchesOf } from "../base/collections.js";
import { failed, textOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import type { Embedder } from "./embedder.js";
import { baseUrl } from "./language-model.js";
import { messages } from "./service-messages.js";

/** The smallest limit among the common services. */
const TEXTS_PER_CALL = 10;
const CALL_TIMEOUT_MS = 120_000;

/** The AI SDK model that the library was given, or else the OpenAI-compatible service that the settings name. */
export function openServiceEmbedder({ settings, variables, embeddingModel }: Environment, name: string): Embedder {
  const model =
    embeddingModel ??
    createOpenAICompatible({
      name: "repertoire",
      baseURL: baseUrl("embedderUrl", settings.embedderUrl),
      apiKey: variables[settings.embedderKeyVariable],
    }).embeddingModel(name);

  async function call(values: string[], signal: AbortSignal | undefined): Promise<Float32Array[]> {
    // Under a caller's deadline there is no time to try again.
    const limits = { abortSignal: signal ?? AbortSignal.timeout(CALL_TIMEOUT_MS), maxRetries: signal ? 0 : 2 };
    const { embeddings } = await embedMany({ model, values, ...limits });
    if (embeddings.length !== values.length) throw failed(messages.wrongCount());
    const vectors = embeddings.map((embedding) => Float32Array.from(embedding));
    // Kept in the caches, such an answer would spoil routing long after the service is fixed.
    const isSound = (vector: Float32Array): boolean =>
      vector.length > 0 && vector.length === vectors[0]!.length && vector.every(Number.isFinite);
    if (!vectors.every(isSound)) throw failed(messages.unsound());
    return vectors;
  }

  return {
    async embed(texts, _role, signal) {
      const vectors: Float32Array[] = [];
      try {
        for (const batch of batchesOf(texts, TEXTS_PER_CALL)) vectors.push(...(await call(batch, signal)));
      } catch (cause) {
        throw failed(messages.embeddingFailed({ problem: textOf(cause) }), { cause });
      }
      return vectors;
    },
    close: async () => undefined,
  };
}
