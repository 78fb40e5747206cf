import { generateText } from "ai";
import { expect, it, onTestFinished, vi } from "vitest";
import { modelServer } from "../../test/support/feedback-agent.js";
import { responsesServer } from "../../test/support/responses-api.js";
import { defaultSettings } from "../base/settings/settings.js";
import { openLanguageModel } from "./language-model.js";

async function askWith(given) {
  const settings = { ...defaultSettings, model: "gpt-5.6", ...given };
  const model = await openLanguageModel({ settings, variables: { OPENAI_API_KEY: "the-key" } });
  return (await generateText({ model, prompt: "Hello", maxOutputTokens: 50 })).text;
}

/** Sends every request to `url` in place of its own server, and lists where it was meant to go. */
function divertTo(url) {
  const meant = [];
  const { fetch } = globalThis;
  vi.stubGlobal("fetch", (target, init) => {
    meant.push([target, new Headers(init.headers).get("authorization")]);
    return fetch(new URL(new URL(target).pathname, url), init);
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return meant;
}

it("speaks the Responses API to OpenAI, and has nothing stored there", async () => {
  const server = await responsesServer(["Hi."]);
  const meant = divertTo(server.url);
  expect(await askWith({})).toBe("Hi.");
  expect(meant).toEqual([["https://api.openai.com/v1/responses", "Bearer the-key"]]);
  expect(server.requests[0].body).toMatchObject({ store: false, max_output_tokens: 50 });
});

it("speaks it to another address on request, without OpenAI's key", async () => {
  const server = await responsesServer(["Hi."]);
  const meant = divertTo(server.url);
  expect(await askWith({ modelProvider: "openai", modelUrl: server.url })).toBe("Hi.");
  expect(meant).toEqual([[`${server.url}/responses`, expect.not.stringContaining("the-key")]]);
});

it("speaks chat completions to other servers, with the limit that they know", async () => {
  const server = await modelServer(["Hi."]);
  expect(await askWith({ modelUrl: server.url })).toBe("Hi.");
  expect(server.requests[0].body).toMatchObject({ messages: [{ content: "Hello" }], max_tokens: 50 });
});
