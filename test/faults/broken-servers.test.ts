import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { openProposer } from "../../src/evolve/generate/proposer.js";
import { ask } from "../../src/run/agent/ask.js";
import { hookSkills } from "../support/hooks.js";
import { startModelServer } from "../support/model-server.js";
import { cli, scratch, workspaceOn } from "../support/scratch.js";

const JSON_TYPE = { "content-type": "application/json" };
const faults = {
  hangs: () => undefined,
  "stops halfway": (response) => response.writeHead(200, JSON_TYPE).write('{"choices": ['),
  "limits the rate": (response) =>
    response.writeHead(429, { ...JSON_TYPE, "retry-after-ms": "1" }).end('{"error": {"message": "Slow down"}}'),
  "sends a web page": (response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<html>Sign in</html>"),
  "sends empty answers": (response, { input = [] }) =>
    response.writeHead(200, JSON_TYPE).end(JSON.stringify({ choices: [], data: input.map(() => ({ embedding: [] })) })),
};

describe.each(Object.keys(faults))("a server that %s", (fault) => {
  async function workspaceWith(settingsFor) {
    const server = createServer(async (request, response) => faults[fault](response, await json(request)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    const notices = [];
    const settings = settingsFor(`http://127.0.0.1:${server.address().port}/v1`);
    const options = { settings, cwd: scratch(), onNotice: (text) => notices.push(text) };
    return { workspace: workspaceOn(scratch(hookSkills), options), notices };
  }

  it.each([
    [
      "embedding service",
      (url) => ({ embedder: "e", embedderUrl: url, embedderTimeoutMs: 200, embedInBackground: false }),
    ],
    ["language model", (url) => ({ model: "m", modelUrl: url, rerank: true, rerankTimeoutMs: 200 })],
  ])("leaves routing to keywords, as the %s", async (name, settingsFor) => {
    const { workspace, notices } = await workspaceWith(settingsFor);
    expect((await workspace.router.route("merge pdf")).skills).toMatchObject([{ name: "pdf-merge" }]);
    expect(notices).toContainEqual(expect.stringContaining(name));
  });

  it("ends `ask` with the cause", async () => {
    const { workspace } = await workspaceWith((url) => ({ model: "m", modelUrl: url, modelSilenceSeconds: 1 }));
    await expect(ask(workspace, "merge pdf")).rejects.toThrow(/^The model failed: \S/);
  });

  it("costs reflection only the model's drafts", async () => {
    const { workspace, notices } = await workspaceWith((url) => ({ model: "m", modelUrl: url, reflectionSeconds: 1 }));
    const failing = (task) => ({ task, failure: "Pages swapped", skills: [{ skill: "pdf-merge" }], source: "record" });
    await workspace.record([failing("Join the scans"), failing("Join the reports")]);
    expect(await openProposer(workspace).propose()).toEqual([]);
    expect(notices).toContainEqual(expect.stringContaining("model"));
  });
});

it("keeps a provider's warnings off stdout", async () => {
  const server = await startModelServer(["Done."]);
  onTestFinished(() => server.close());
  const env = {
    REPERTOIRE_MODEL: "unheard-of",
    REPERTOIRE_MODEL_PROVIDER: "anthropic",
    REPERTOIRE_MODEL_URL: server.url,
  };
  const { stderr, json } = await cli(["ask", "hello", "--json", "--skills", scratch(), "--home", scratch()], { env });
  expect(stderr).toContain("AI SDK Warning");
  expect(json()).toMatchObject({ text: "Done." });
});
