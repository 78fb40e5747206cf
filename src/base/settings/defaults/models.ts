import { choice, count, text } from "../setting.js";

export const models = {
  embedder: text(
    "",
    "The embedding model: `none`, a hub name, a folder, or a name at `embedderUrl`. Default: the one that `model pull` fetches.",
    { variable: "REPERTOIRE_EMBEDDER" },
  ),
  embedderUrl: text("", "The base URL of an OpenAI-compatible embedding service, to use in place of a local model.", {
    variable: "REPERTOIRE_EMBEDDER_URL",
  }),
  embedderKeyVariable: text("REPERTOIRE_EMBEDDER_KEY", "The environment variable that holds that service's key."),
  embedderTimeoutMs: count(3_000, "How long routing waits for that service before it answers by keywords.", { min: 1 }),
  embedderThreads: count(0, "The threads that a local embedding model runs on. 0: half of the cores, from 1 to 4.", {
    max: 64,
  }),
  models: text("", "Where pulled models are kept. Default: `models` in the home.", { variable: "REPERTOIRE_MODELS" }),
  hubUrl: text("https://huggingface.co", "The hub, or a mirror of it, that `model pull` fetches from.", {
    variable: "HF_ENDPOINT",
  }),
  model: text("", "The language model's name at its provider. Without one, nothing leaves the machine.", {
    variable: "REPERTOIRE_MODEL",
  }),
  modelProvider: choice(["openai-compatible", "anthropic"], "The protocol that the language model speaks.", {
    variable: "REPERTOIRE_MODEL_PROVIDER",
  }),
  modelUrl: text("", "The language model's base URL, such as http://localhost:11434/v1. Default: the provider's own.", {
    variable: "REPERTOIRE_MODEL_URL",
  }),
  modelKeyVariable: text("REPERTOIRE_MODEL_KEY", "The environment variable that holds the language model's key."),
};
