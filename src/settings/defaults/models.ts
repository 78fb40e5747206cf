import { choice, text } from "../setting.js";

export const models = {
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
