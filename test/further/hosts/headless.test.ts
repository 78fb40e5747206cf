import { delimiter, dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { runHeadless } from "../../../src/hosts/headless.js";
import { startModelServer } from "../../support/model-server.js";
import { scratch } from "../../support/scratch.js";
import { protocols, realHosts } from "./real-hosts.js";

async function run(host, script, tools) {
  const model = await startModelServer(script, protocols);
  onTestFinished(() => model.close());
  const { files, variables } = realHosts[host];
  const programs = join(process.env.HOST_PROGRAMS, "node_modules", ".bin");
  const PATH = [programs, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
  const own = { PATH, HOME: scratch(files(model.url)), TMPDIR: scratch(), GEMINI_MODEL: "gemini-2.5-flash" };
  const all = { ...own, ...variables(model.url), GEMINI_CLI_TRUST_WORKSPACE: undefined };
  const reply = await runHeadless({
    host,
    prompt: "--为什么 $(it) failed?",
    cwd: scratch(),
    variables: all,
    timeoutMs: 90_000,
    tools,
  });
  return { ...reply, requests: model.requests };
}

describe.each(Object.keys(realHosts))("%s, run headless", (host) => {
  it("answers a question, with no tool that could act", async () => {
    const { text, tokens, refused, requests } = await run(host, () => '{"why": "原因"}', "none");
    expect(text).toBe('{"why": "原因"}');
    expect(tokens).toBeGreaterThan(requests.at(-1).text.length / 4);
    expect(refused).toEqual([]);
    expect(requests.at(-1).text).toContain("--为什么 $(it) failed?");
    expect(requests.at(-1).tools.filter((name) => !name.endsWith("request_user_input"))).toEqual([]);
  }, 100_000);

  it("has its tools for a trial", async () => {
    const { text, requests } = await run(host, () => "Done.", "workspace");
    expect(text).toBe("Done.");
    expect(requests.at(-1).tools.join()).toMatch(/write|exec_command/i);
  }, 100_000);

  it("passes on its provider's refusal", async () => {
    await expect(run(host, () => ({ status: 400, error: "No such model" }), "none")).rejects.toThrow(/No such model/);
  }, 100_000);
});
