import { once } from "node:events";
import { cpSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished, vi } from "vitest";
import { findTasks } from "../../src/records/tasks.js";
import { cli, command, scratch, skill, workspaceOn } from "../support/scratch.js";
import { serverOn } from "../support/serve.js";
import { INVOICE_REQUEST, libraryWith, proposeLine, teamSkills } from "../support/team.js";

const soon = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });

async function team(settings = {}) {
  const workspace = workspaceOn(scratch(teamSkills), { settings });
  const server = await serverOn(workspace);
  const { token } = (await server.call("/api/tokens/create", { name: "laptop", role: "agent" })).json;
  const address = { teamServer: server.url, teamToken: token, teamSyncSeconds: 0.05 };
  const tasks = async () => findTasks(await workspace.store());
  return { workspace, server, address, tasks };
}

it("routes from its copy while the server is away, and delivers each record once", async () => {
  const { workspace, server, address, tasks } = await team();
  const [home, notices] = [scratch(), []];
  const library = await libraryWith(address, { home, onNotice: (notice) => notices.push(notice) });
  await server.close();

  expect((await library.route(INVOICE_REQUEST)).skills[0].name).toBe("invoices");
  await library.record({ task: `Book it with sk-${"Ab1".repeat(12)}`, skills: ["invoices"], success: true });
  await soon(() => expect(notices.join()).toContain("Records wait here"));
  expect(await library.team.status()).toMatchObject({ skills: 3, problem: expect.stringContaining("reached") });
  const outbox = scratch();
  cpSync(join(home, "outbox"), outbox, { recursive: true });

  await serverOn(workspace, { port: Number(new URL(server.url).port) });
  await soon(async () => expect(await library.team.status()).toMatchObject({ waiting: 0, name: "laptop" }));
  // As if the answer had been lost on its way back.
  cpSync(outbox, join(home, "outbox"), { recursive: true, filter: (path) => !path.endsWith("lock") });
  await library.team.sync();
  expect(await tasks()).toMatchObject([{ task: "Book it with [redacted]", id: expect.stringMatching(/^laptop\//) }]);
  const requests = await (await workspace.store()).selectFrom("requests").select("request").execute();
  expect(requests).toEqual([{ request: INVOICE_REQUEST }]);
});

it("follows a probation, a new version and an archiving, and changes no team skill itself", async () => {
  const { workspace, server, address } = await team();
  const library = await libraryWith(address, { skills: [scratch(skill("mine", "Water the plants on the balcony."))] });
  const text = async () => (await library.context(INVOICE_REQUEST)).text;
  await expect(library.archive("invoices")).rejects.toThrow(/belongs to the team/);

  const id = await proposeLine(workspace, "3. Convert the currency.");
  await server.call("/api/proposals/approve", { id, probation: true });
  await soon(async () => expect(await text()).toContain("Convert the currency"));
  await soon(async () => expect(await text()).not.toContain("Convert the currency"));
  await server.call("/api/proposals/approve", { id });
  await server.call("/api/archive", { skill: "git-bisect" });
  await library.team.sync();
  const { skills } = await library.list();
  expect(skills.map(({ name }) => name).sort()).toEqual(["invoices", "mine", "会议纪要"]);
  expect(readFileSync(join(skills.find(({ name }) => name === "invoices").path, "SKILL.md"), "utf8")).toContain(
    "Convert",
  );
});

it.each([
  ["all", ["private", "shared"]],
  ["team-skills", ["shared"]],
  ["none", []],
])("delivers %s when it closes", async (teamRecords, expected) => {
  const { address, tasks } = await team();
  const library = await libraryWith({ ...address, teamRecords, teamSyncSeconds: 600 });
  await library.record([
    { task: "shared", skills: ["invoices"] },
    { task: "private", skills: ["diary"] },
  ]);
  await library.close();
  await soon(async () => expect((await tasks()).map(({ task }) => task).sort()).toEqual(expected));
});

it("sends of a turn neither what its tools read and wrote, nor the names of private skills", async () => {
  const { address, tasks } = await team();
  const library = await libraryWith(address);
  const action_sequence = [{ name: "Read", input: "offer.txt", error: "Offer from a rival" }];
  await library.record({ task: "Book it", skills: ["invoices", "diary"], action_sequence });
  await library.team.sync();
  const [{ skills, actions }] = await tasks();
  expect(skills.map(({ skill }) => skill)).toEqual(["invoices"]);
  expect(actions).toEqual([{ name: "Read", failed: true }]);
});

it("keeps to itself a turn that used a project's skill of a team skill's name", async () => {
  const { address, tasks } = await team();
  const [own] = Object.values(skill("invoices", "Book this client's invoices."));
  const cwd = scratch({ ".git/HEAD": "", ".claude/skills/invoices/SKILL.md": own });
  const home = scratch();
  await cli(["trust", "--home", home], { cwd });
  const library = await libraryWith(address, { cwd, home });
  await library.record([
    { task: "private", skills: ["invoices"] },
    { task: "shared", skills: ["git-bisect"] },
  ]);
  await library.team.sync();
  expect((await tasks()).map(({ task }) => task)).toEqual(["shared"]);
});

it("forgets one waiting record, and still delivers the others", async () => {
  const { workspace, server, address, tasks } = await team();
  const library = await libraryWith(address);
  await server.close();
  const skills = ["invoices"];
  await library.record({ id: "replaced", task: "Kestrel's bill", skills });
  await library.record([
    { id: "replaced", task: "a bill", skills },
    { task: "named", skills, failure: "KESTREL is unknown" },
    { task: "read", skills, action_sequence: [{ name: "Read", result: "Kestrel" }] },
    { task: "unrelated", skills },
  ]);
  await library.forget({ matching: "kestrel" });
  await library.forget({ matching: "source" });
  await serverOn(workspace, { port: Number(new URL(server.url).port) });
  await library.team.sync();
  expect((await tasks()).map(({ task }) => task).sort()).toEqual(["a bill", "unrelated"]);
});

it("lets no record that is too large hold up the others", async () => {
  const { address, tasks } = await team({ maxBodyBytes: 5_000 });
  const library = await libraryWith(address);
  await library.record(["one", "word ".repeat(2_000), "two"].map((task) => ({ task, skills: ["invoices"] })));
  await library.team.sync();
  expect((await tasks()).map(({ task }) => task).sort()).toEqual(["one", "two"]);
});

it("keeps its records when something else answers at the server's address", async () => {
  const portal = createServer((_request, response) => response.end("<html>Sign in</html>")).listen(0, "127.0.0.1");
  await once(portal, "listening");
  onTestFinished(() => void portal.close().closeAllConnections());
  const library = await libraryWith({
    teamServer: `http://127.0.0.1:${portal.address().port}`,
    teamToken: "any",
    teamRecords: "all",
  });
  await library.record({ task: "one", skills: ["invoices"] });
  await expect(library.team.sync()).rejects.toThrow(/not as a Repertoire server/);
  expect((await library.team.status()).waiting).toBe(1);
});

it("joins from the command line, and delivers what a hook saw without a warm process", async () => {
  const { address, tasks } = await team();
  const home = scratch({ "settings.json": JSON.stringify({ warmProcess: false, teamSyncSeconds: 0.05 }) });
  const run = (words, input) => cli([...words, "--home", home], { input });
  const refused = await run(["team", "join", address.teamServer, "--token", "wrong"]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("token") });
  expect(readFileSync(join(home, "settings.json"), "utf8")).not.toContain("teamServer");

  const joined = await run(["team", "join", `${address.teamServer}/`, "--token", address.teamToken]);
  expect(joined.stdout).toMatch(/laptop.*Only turns that use a team skill/s);
  expect(statSync(join(home, "settings.json")).mode & 0o077).toBe(0);
  const hook = (event) => run(["hook", "claude"], JSON.stringify({ session_id: "s", cwd: home, ...event }));
  const { stdout } = await hook({ hook_event_name: "UserPromptSubmit", prompt: INVOICE_REQUEST });
  expect(stdout).toContain("Write the ledger row");
  await hook({
    hook_event_name: "PostToolUse",
    tool_name: "Skill",
    tool_input: { skill: "invoices" },
    tool_response: "",
  });
  await hook({ hook_event_name: "Stop" });
  await soon(async () => expect(await tasks()).toMatchObject([{ task: INVOICE_REQUEST, source: "claude" }]));

  await run(["team", "leave"]);
  expect((await run(["list", "--json"])).json().skills).toEqual([]);
});

it("serves the team's skills over MCP, and delivers the outcome of a run on the command line", async () => {
  const { address, tasks } = await team();
  const env = { HOME: scratch(), REPERTOIRE_TEAM_SERVER: address.teamServer, REPERTOIRE_TEAM_TOKEN: address.teamToken };
  const mcp = new Client({ name: "test", version: "1" });
  await mcp.connect(
    new StdioClientTransport({ command: process.execPath, args: [command, "mcp"], env, cwd: env.HOME }),
  );
  const found = await mcp.callTool({ name: "find_skills", arguments: { request: INVOICE_REQUEST } });
  await mcp.close();
  expect(JSON.stringify(found)).toContain("invoices");

  const run = async (...words) => (await cli(["run", ...words, "--json"], { env })).json();
  await run("finish", (await run("start", "invoices")).id, "--failure", "No total.");
  await soon(async () => expect(await tasks()).toMatchObject([{ failure: "No total.", source: "run" }]));
});
