import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as EarlierClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as EarlierTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, it, onTestFinished } from "vitest";
import { exampleSkills, workspaceOn } from "../support/scratch.js";
import { client, serverOn } from "../support/serve.js";

const info = { name: "test", version: "1" };
const modern = () => new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } });

async function connect(mcp, Transport, server) {
  const { token } = (await server.call("/api/tokens/create", { name: "mcp-agent" })).json;
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await mcp.connect(new Transport(new URL(`${server.url}/mcp`), { requestInit }));
  onTestFinished(() => mcp.close());
  return mcp;
}

it.each([
  ["2026", modern, StreamableHTTPClientTransport],
  ["2025", () => new EarlierClient(info), EarlierTransport],
])("serves the official %s client in its token's name", async (_era, create, Transport) => {
  const server = await serverOn(workspaceOn(exampleSkills));
  const mcp = await connect(create(), Transport, server);
  const found = await mcp.callTool({ name: "find_skills", arguments: { request: "分析这些用户反馈" } });
  expect(found.content[0].text).toContain("user-feedback-analysis");
  await mcp.callTool({ name: "start_run", arguments: { skill: "user-feedback-analysis" } });
  expect((await server.call("/api/runs/list", {})).json.runs).toMatchObject([{ actor: "mcp-agent" }]);
});

it("keeps MCP behind the token and the site check", async () => {
  const { url, call } = await serverOn(workspaceOn(exampleSkills));
  const ping = { jsonrpc: "2.0", id: 1, method: "ping" };
  expect((await client(url)("/mcp", ping)).status).toBe(401);
  expect((await call("/mcp", ping, { headers: { origin: "https://other.example" } })).status).toBe(403);
});

it("does not wait for a subscriber when it stops", async () => {
  const server = await serverOn(workspaceOn(exampleSkills, { settings: { shutdownSeconds: 3_600 } }));
  const mcp = await connect(modern(), StreamableHTTPClientTransport, server);
  await mcp.listen({ toolsListChanged: true });
  await server.close();
  expect(server.log.at(-1).event).toBe("stopped");
});
