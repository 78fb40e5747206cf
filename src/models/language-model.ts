import type { LanguageModel } from "ai";
import { invalid } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { messages } from "./service-messages.js";

const OPENAI = { url: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY" };
const PROVIDERS = {
  "openai-compatible": OPENAI,
  openai: OPENAI,
  anthropic: { url: "https://api.anthropic.com/v1", keyVariable: "ANTHROPIC_API_KEY" },
};

/** The AI SDK model that the settings name, or undefined if they name none. Opening it sends nothing. */
export async function openLanguageModel(
  environment: Pick<Environment, "settings" | "variables">,
): Promise<LanguageModel | undefined> {
  const { settings, variables } = environment;
  const name = settings.model.trim();
  if (!name) return undefined;

  const provider = PROVIDERS[settings.modelProvider];
  const baseURL = settings.modelUrl ? baseUrl("modelUrl", settings.modelUrl) : provider.url;
  // A provider's usual key goes to that provider alone, never to another address.
  const isProvider = baseURL === provider.url;
  const apiKey = variables[settings.modelKeyVariable] || (isProvider && variables[provider.keyVariable]) || "";
  if (isProvider && !apiKey) {
    throw invalid(messages.noKey({ name, variable: settings.modelKeyVariable }));
  }

  if (settings.modelProvider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ baseURL, apiKey })(name);
  }
  if (settings.modelProvider === "openai" || isProvider) {
    return (await import("./openai-model.js")).openAiModel(name, { baseURL, apiKey });
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ name: "repertoire", baseURL, apiKey, includeUsage: true })(name);
}

/** The base URL that a setting gives, without a closing slash. */
export function baseUrl(setting: string, typed: string): string {
  const url = typed.trim();
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/\/+$/, "");
  throw invalid(messages.badUrl({ setting }));
}
