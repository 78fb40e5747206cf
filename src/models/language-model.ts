import type { LanguageModel } from "ai";
import { RepertoireError } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";

const PROVIDERS = {
  "openai-compatible": { url: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY" },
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
  const baseURL = settings.modelUrl ? baseUrl("The modelUrl setting", settings.modelUrl) : provider.url;
  // A provider's usual key goes to that provider alone, never to another address.
  const isProvider = baseURL === provider.url;
  const apiKey = variables[settings.modelKeyVariable] || (isProvider && variables[provider.keyVariable]) || "";
  if (isProvider && !apiKey) {
    throw new RepertoireError(
      "invalid",
      `The model "${name}" needs a key in ${settings.modelKeyVariable}, or its server's address in the modelUrl setting.`,
    );
  }

  if (settings.modelProvider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    return createAnthropic({ baseURL, apiKey })(name);
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const transformRequestBody = isProvider ? inOpenAiTerms : undefined;
  return createOpenAICompatible({ name: "repertoire", baseURL, apiKey, includeUsage: true, transformRequestBody })(
    name,
  );
}

/** OpenAI's reasoning models refuse `max_tokens`, while many compatible servers know only that. */
function inOpenAiTerms({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> {
  return { ...body, max_completion_tokens: max_tokens };
}

/** The base URL that a setting gives, without a closing slash. */
export function baseUrl(setting: string, typed: string): string {
  const url = typed.trim();
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url.replace(/\/+$/, "");
  throw new RepertoireError("invalid", `${setting} must be a URL that starts with http:// or https://.`);
}
