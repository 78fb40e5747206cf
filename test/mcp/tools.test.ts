import { createHash } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OlderTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { getEncoding } from "js-tiktoken";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { SERVER_TOKENS } from "../../src/install/context-cost.js";
import { neverSure } from "../support/hooks.js";
import { cli, command, scratch, skill, writeFiles } from "../support/scratch.js";

const body = "## Workflow\n\n1. Collect the reviews.\n2. Fill in references/template.md.\n";
const library = () =>
  scratch({
    ...skill("feedback-report", "Analyse customer feedback and write a report. 分析用户反馈。", { body }),
    "feedback-report/references/template.md": "# 报告模板\n",
    "feedback-report/assets/logo.png": Buffer.from([0x89, 0xff, 0]),
    "feedback-report/.env": "KEY=1",
    ...skill("wipe-staging", "Erase the staging database.", { "disable-model-invocation": true }),
    ...skill("Odd Name", "Translate poems."),
  });

const info = { name: "test", version: "1" };
const generations = [
  {
    name: "2026-07-28",
    open: () => new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Transport: StdioClientTransport,
  },
  { name: "2025-11-25", open: () => new OlderClient(info), Transport: OlderTransport },
];

describe.each(generations)("the official client of $name", ({ open, Transport }) => {
  async function connect(skills, home = scratch()) {
    const client = open();
    const args = [command, "mcp", "--skills", skills, "--home", home];
    await client.connect(new Transport({ command: process.execPath, args, stderr: "ignore" }));
    onTestFinished(() => client.close());
    const call = async (name, input) => {
      const { content, structuredContent, isError } = await client.callTool({ name, arguments: input });
      return { text: content[0].text, ...structuredContent, isError };
    };
    return { client, call, ask: (method, params) => client.request({ method, params }, z.looseObject({})) };
  }

  it("drives a whole run, across a restart of the server", async () => {
    const [skills, home] = [library(), scratch({ "settings.json": JSON.stringify(neverSure) })];
    const first = await connect(skills, home);
    const task = "分析用户反馈";
    expect((await first.call("find_skills", { request: task })).skills).toMatchObject([{ name: "feedback-report" }]);
    expect((await first.call("load_skill", { skill: "feedback_report" })).text).toContain("1. Collect the reviews.");
    const { id: run } = await first.call("start_run", { skill: "feedback-report", task });
    await first.call("advance_run", { run, step: 1, note: "the export is empty", move: "rule_out" });
    await first.call("advance_run", { run, step: 1, note: "41 reviews" });
    expect((await first.call("advance_run", { run, step: 1, note: "41 reviews" })).current_progress.step).toBe(2);
    await first.client.close();

    const { call, client } = await connect(skills, home);
    expect((await call("resume_run", {})).text).toMatch(/41 reviews.*the export is empty.*step 2/s);
    expect((await call("read_reference", { run, path: "references/template.md" })).text).toBe("# 报告模板\n");
    await call("advance_run", { run, step: 2 });
    expect((await call("report_outcome", { run, success: true })).status).toBe("succeeded");
    await call("report_outcome", { skill: "feedback-report", task, failure: "Left out the totals." });
    await client.close();
    const stats = await cli(["stats", "feedback-report", "--json", "--skills", skills, "--home", home]);
    expect(stats.json().skills).toMatchObject([{ loads: 2, successes: 1, failures: 1 }]);
  });

  it("gets a sure skill whole and the others in a line, and leaves a record of what it took", async () => {
    const [skills, home] = [library(), scratch({ "settings.json": JSON.stringify(neverSure) })];
    writeFiles(skills, skill("sweep", "Sweeps licences.", { context: "fork", body: "SWEEP-BODY" }));
    const { call, client } = await connect(skills, home);
    const find = (request) => call("find_skills", { request });
    const whole = await find("use the feedback-report skill");
    expect([whole.text, whole.instructions]).toEqual(Array(2).fill(expect.stringContaining("Collect the reviews")));
    expect((await find("分析用户反馈")).text).toMatch(/load_skill[^\n]*\n- feedback-report: Analyse[^\n]*$/);
    expect((await find("/sweep")).text).not.toContain("SWEEP-BODY");
    expect((await call("load_skill", { skill: "sweep" })).text).toMatch(/SWEEP-BODY.*It uses context: fork/s);
    await client.close();
    const { requests } = (await cli(["log", "--json", "--skills", skills, "--home", home])).json();
    expect(requests.reverse()).toMatchObject([
      { loaded: ["feedback-report"], offered: [], taken: [] },
      { loaded: [], offered: ["feedback-report"], passed: ["feedback-report"] },
      { offered: ["sweep"], taken: ["sweep"] },
      { loaded: ["sweep"] },
    ]);
  });

  it("gets no runner-up whole in place of a skill that is too long", async () => {
    const skills = library();
    writeFiles(skills, skill("deck", "Builds slides.", { body: "Keep to the checklist. ".repeat(5_000) }));
    const { call } = await connect(skills);
    const { text } = await call("find_skills", { request: "use the deck skill and the feedback-report skill" });
    expect(text).toMatch(/^Skills that may suit[^\n]*\n- deck: Builds slides\n- feedback-report: /);
  });

  it("gets one small list of tools, and clear refusals", async () => {
    const skills = library();
    const { client, call } = await connect(skills);
    const { tools } = await client.listTools();
    expect(tools).toHaveLength(8);
    const tokens = getEncoding("o200k_base").encode(JSON.stringify(tools) + client.getInstructions()).length;
    expect(Math.abs(tokens - SERVER_TOKENS.whole)).toBeLessThan(40);

    expect((await call("find_skills", { request: "erase the staging database", wide: true })).text).not.toContain(
      "wipe",
    );
    for (const tool of ["load_skill", "start_run"]) {
      expect((await call(tool, { skill: "wipe-staging" })).text).toContain("only when the user asks");
    }
    expect((await call("load_skill", { skill: "wipe-staging", request: "run /wipe-staging" })).isError).toBeUndefined();
    for (const path of ["../wipe-staging/SKILL.md", ".env"]) {
      expect((await call("read_reference", { skill: "feedback-report", path })).isError).toBe(true);
    }
    expect((await call("advance_run", { run: "none", step: 1.5 })).isError).toBe(true);
    expect((await client.listTools()).tools).toEqual(tools);
  });

  it("is listed no skill once hooks route them, but can still fetch one", async () => {
    const { client, ask } = await connect(
      library(),
      scratch({ "installed.json": '{"hosts": {"claude": {"files": {}}}}' }),
    );
    expect((await ask("skills/list", {})).skills).toEqual([]);
    expect(client.getInstructions()).toBeUndefined();
    expect((await ask("skills/get", { uri: "skill://feedback-report/SKILL.md" })).skill.resources).toHaveLength(3);
  });

  it("reads skills through the extension, with digests that match", async () => {
    const skills = library();
    for (let n = 0; n < 60; n++) writeFiles(skills, skill(`filler-${n}`, `Filler number ${n}.`));
    symlinkSync(join(scratch({ secret: "1" }), "secret"), join(skills, "feedback-report", "outside.md"));
    const { client, ask } = await connect(skills);
    expect(client.getServerCapabilities().extensions).toHaveProperty(["io.modelcontextprotocol/skills"]);
    const page = await ask("skills/list", {});
    const listed = [...page.skills, ...(await ask("skills/list", { cursor: page.nextCursor })).skills];
    expect(new Set(listed.map(({ uri }) => uri)).size).toBe(61);

    const { skill: entry } = await ask("skills/get", { uri: "skill://feedback-report/SKILL.md" });
    expect(entry.resources).toHaveLength(3);
    for (const { uri, digest } of entry.resources) {
      const [{ text, blob }] = (await client.readResource({ uri })).contents;
      expect(
        `sha256:${createHash("sha256")
          .update(text ?? Buffer.from(blob, "base64"))
          .digest("hex")}`,
      ).toBe(digest);
    }
    for (const path of [".env", "outside.md", "..%2Fwipe-staging%2FSKILL.md"]) {
      await expect(client.readResource({ uri: `skill://feedback-report/${path}` })).rejects.toThrow();
    }
  });
});

it("answers what was piped in before it ends", async () => {
  const messages = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: info } },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "start_run", arguments: { skill: "feedback-report" } } },
  ];
  const input = messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { code, stdout } = await cli(["mcp", "--skills", library(), "--home", scratch()], { input });
  expect(code).toBe(0);
  expect(stdout.trim().split("\n").map(JSON.parse).at(-1).result.structuredContent.status).toBe("active");
});
