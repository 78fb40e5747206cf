import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { findTasks } from "../../../src/records/tasks.js";
import { hookSkills, inFolder } from "../../support/hooks.js";
import { scratch, skill, workspaceOn } from "../../support/scratch.js";
import { newUser, realHosts } from "./real-hosts.js";

const { codeMode } = realHosts.codex;
const variables = { REPERTOIRE_WARM_PROCESS: "false" };

it.each(["hooks", "import"])("records the commands of Codex's code mode, and which failed, by %s", async (way) => {
  const me = await newUser("codex", hookSkills, { variables });
  if (way === "hooks") await me.repertoire("install", "codex", "--yes");
  const input = 'for (const cmd of ["ls missing-file", "ls"]) text(await tools.exec_command({ cmd }))';
  me.replies.push({ calls: [{ name: "exec", input }] });
  await me.say("look around", { before: codeMode });
  if (way === "import") await me.repertoire("import");

  const [{ actions }] = await findTasks(await workspaceOn(scratch(), { home: me.home }).store());
  expect(actions).toMatchObject([
    { name: "Bash", input: "ls missing-file", failed: true, result: expect.stringContaining("No such file") },
    { name: "Bash", input: "ls" },
  ]);
  expect(actions[1].failed).toBeUndefined();
});

it("finds a Codex plugin's skill, fills in its folders, and leaves Codex's own skills to it", async () => {
  const me = await newUser("codex", {}, { variables });
  const lint = skill("lint", "Lints.", { body: `Run \${CLAUDE_PLUGIN_ROOT}/bin/lint \${CLAUDE_PROJECT_DIR}/src.` });
  const plugins = [{ name: "tools", source: { source: "local", path: "./tools" } }];
  const marketplace = scratch({
    ".agents/plugins/marketplace.json": JSON.stringify({ name: "shop", plugins }),
    "tools/.codex-plugin/plugin.json": '{"name": "tools", "version": "1.0.0"}',
    ...inFolder("tools/skills", lint),
  });
  await me.run("plugin", "marketplace", "add", marketplace);
  await me.run("plugin", "add", "tools@shop");
  await me.repertoire("install", "codex", "--yes");

  const [{ text }] = await me.say("use the lint skill", { before: codeMode });
  expect(text).toContain(`${me.user}/.codex/plugins/cache/shop/tools/1.0.0/bin/lint ${me.cwd}/src`);
  expect(text).toContain("skill-installer");
  const { skills } = (await me.repertoire("list")).json();
  expect(skills.map(({ name }) => name).sort()).toEqual(["lint", "save-as-skill"]);
});

it("gives Gemini CLI a command as it is written", async () => {
  const me = await newUser("gemini", skill("build", "Builds it.", { body: "Run `make 2>&1`." }), { variables });
  await me.repertoire("install", "gemini", "--yes");
  me.replies.push({ calls: [{ name: "activate_skill", input: { name: "build" } }] });
  const [offered, loaded] = await me.say("use the build skill");
  expect(offered.text).toMatch(/activate_skill tool loads one by name:\n- build: /);
  expect(loaded.text).toContain("make 2>&1");
  expect(loaded.text).not.toContain("2&gt;");
});

// Claude Code asks a server for its skills only when signed in, so the official client asks in its place.
it("lists no skill again through the server that Claude Code was given", async () => {
  const me = await newUser("claude", hookSkills, { variables });
  await me.repertoire("install", "claude", "--yes");
  const { command, args } = JSON.parse(readFileSync(join(me.user, ".claude.json"), "utf8")).mcpServers.repertoire;
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd: me.cwd, env: { HOME: me.user } }));
  onTestFinished(() => client.close());
  expect((await client.request({ method: "skills/list", params: {} }, z.looseObject({}))).skills).toEqual([]);
  const { content } = await client.callTool({ name: "load_skill", arguments: { skill: "pdf-merge" } });
  expect(content[0].text).toContain("PDF-BODY");
});
