import { describe, expect, it, onTestFinished } from "vitest";
import { runHeadless } from "../../../src/hosts/headless.js";
import { startModelServer } from "../../support/model-server.js";
import { scratch } from "../../support/scratch.js";
import { headlessVariables, protocols, realHosts } from "./real-hosts.js";

async function run(host, script) {
  const model = await startModelServer(script, protocols);
  onTestFinished(() => model.close());
  const reply = await runHeadless({
    host,
    prompt: "--为什么 $(it) failed?",
    cwd: scratch(),
    variables: headlessVariables(host, model.url),
    timeoutMs: 90_000,
    tools: "none",
  });
  return { ...reply, requests: model.requests };
}

describe.each(Object.keys(realHosts))("%s, run headless", (host) => {
  it("answers a question, with no tool that could act", async () => {
    const { text, tokens, refused, requests } = await run(host, () => '{"why": "原因"}');
    expect(text).toBe('{"why": "原因"}');
    expect(tokens).toBeGreaterThan(requests.at(-1).text.length / 4);
    expect(refused).toEqual([]);
    expect(requests.at(-1).text).toContain("--为什么 $(it) failed?");
    expect(requests.at(-1).tools.filter((name) => !name.endsWith("request_user_input"))).toEqual([]);
  }, 100_000);

  it("passes on its provider's refusal", async () => {
    await expect(run(host, () => ({ status: 400, error: "No such model" }))).rejects.toThrow(/No such model/);
  }, 100_000);
});
