import { createOpenAI } from "@ai-sdk/openai";
import { type LanguageModel, wrapLanguageModel } from "ai";

/** A model over the Responses API, which OpenAI's current models need for tools. */
export function openAiModel(name: string, server: { baseURL: string; apiKey: string }): LanguageModel {
  return wrapLanguageModel({
    model: createOpenAI(server).responses(name),
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) => ({
        ...params,
        // By default the server keeps each response, and makes every optional parameter of a tool a required one.
        providerOptions: { ...params.providerOptions, openai: { store: false, ...params.providerOptions?.openai } },
        tools: params.tools?.map((tool) => (tool.type === "function" ? { strict: false, ...tool } : tool)),
      }),
    },
  });
}
