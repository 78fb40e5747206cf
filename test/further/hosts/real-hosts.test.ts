import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getEncoding } from "js-tiktoken";
import { describe, expect, it } from "vitest";
import { JsonText } from "../../../src/base/json-text.js";
import { readHookLog } from "../../../src/hosts/hook-log.js";
import { findTasks } from "../../../src/records/tasks.js";
import { hookSkills, neverSure } from "../../support/hooks.js";
import { cli, scratch, skill, workspaceOn } from "../../support/scratch.js";
import { newUser, realHosts } from "./real-hosts.js";

const count = (text, part) => text.split(part).length - 1;
const failuresOf = ({ home }) => readHookLog(home).filter(({ notice }) => !notice);

const storedTasks = async ({ user, home }, host) =>
  findTasks(await workspaceOn(join(user, realHosts[host].skills), { home }).store());

async function installed(host, skills, ...options) {
  const me = await newUser(host, skills);
  const { code, stdout } = await me.repertoire("install", host, "--yes", ...options);
  expect(code, stdout).toBe(0);
  return me;
}

/** Makes the host compact the session of `me`, and gives the requests of the prompt that follows. */
const compactors = {
  async claude(me, prompt) {
    await me.say("/compact", { resume: true });
    return me.say(prompt, { resume: true });
  },
  codex: (me, prompt) => me.say(prompt, { resume: true, before: ["-c", "model_auto_compact_token_limit=500"] }),
  async gemini(me, prompt) {
    const path = join(me.user, ".gemini", "settings.json");
    const settings = new JsonText(readFileSync(path, "utf8"), path);
    settings.set(["model", "compressionThreshold"], 0.0001);
    writeFileSync(path, settings.text);
    await me.say("hello", { resume: true });
    settings.remove([], "model");
    writeFileSync(path, settings.text);
    return me.say(prompt, { resume: true });
  },
};

it("sends a skill again when Claude Code dropped the prompt that it went with", async () => {
  const me = await installed("claude", hookSkills);
  const blocker = { hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: "exit 2" }] }] } };
  await me.say("hello");
  expect(await me.say("merge pdf files", { resume: true, before: ["--settings", JSON.stringify(blocker)] })).toEqual(
    [],
  );
  const [request] = await me.say("merge pdf files", { resume: true });
  expect(count(request.text, "PDF-BODY")).toBe(1);
});

it("lets OpenCode connect to the MCP server", async () => {
  const cwd = scratch();
  // It would spend a minute on trying to install its own plugin library.
  const env = { HOME: cwd, PATH: process.env.PATH, npm_config_offline: "true" };
  await cli(["install", "opencode", "--yes"], { cwd, env });
  const program = join(process.env.HOST_PROGRAMS, "node_modules", ".bin", "opencode");
  const listing = execFileSync(program, ["mcp", "list"], { cwd, env, input: "", encoding: "utf8", timeout: 100_000 });
  expect(listing).toMatch(/repertoire \S*connected/);
});

describe.each(Object.keys(realHosts))("%s", (host) => {
  const { ours, shell, shellName, awaitServer = [], approveTools = [] } = realHosts[host];

  it("gets the right skill once, reaches the MCP server, and has its turns recorded once", async () => {
    const me = await installed(host, hookSkills);
    me.replies.push(
      { calls: [{ name: ours("load_skill"), input: { skill: "git-bisect" } }] },
      { calls: [shell("ls missing-file")] },
    );
    const [first, second] = await me.say("帮我预测销量", { before: awaitServer });
    expect(first.text).toContain("FORECAST-BODY");
    expect(first.text).not.toMatch(/PDF-BODY|BISECT-BODY/);
    expect(second.text).toContain("BISECT-BODY");

    const [later] = await me.say("再预测销量一次, then use the pdf-merge skill", { resume: true });
    expect([count(later.text, "FORECAST-BODY"), count(later.text, "PDF-BODY")]).toEqual([1, 1]);

    const tasks = await storedTasks(me, host);
    expect(tasks.map(({ task }) => task)).toEqual(["再预测销量一次, then use the pdf-merge skill", "帮我预测销量"]);
    expect(tasks[1].skills.map(({ skill }) => skill)).toEqual(["sales-forecast", "git-bisect"]);
    expect(tasks[1].choices).toEqual({ "git-bisect": "taken" });
    expect(tasks[1].actions[1]).toMatchObject({ name: shellName, input: "ls missing-file" });
    expect(tasks[1].actions[1].failed).toBe(true);
    expect((await me.repertoire("import")).json()).toMatchObject({ files: 1, tasks: 0 });
    expect(await storedTasks(me, host)).toHaveLength(2);
    expect(failuresOf(me)).toEqual([]);
  });

  it("loads an offered skill in the way that the offer names, and that is recorded", async () => {
    const me = await installed(host, hookSkills);
    writeFileSync(join(me.home, "settings.json"), JSON.stringify(neverSure));
    me.replies.push(({ text }) => {
      const tool = /the (\w+) tool loads one by name:\n- pdf-merge: /.exec(text)?.[1];
      const input = tool === "Skill" ? { skill: "pdf-merge" } : { name: "pdf-merge" };
      return { calls: [tool ? { name: tool, input } : shell(`cat ${/into one \((.*SKILL\.md)\)/.exec(text)[1]}`)] };
    });
    const [offered, loaded] = await me.say("merge pdf files");
    expect([count(offered.text, "PDF-BODY"), count(loaded.text, "PDF-BODY")]).toEqual([0, 1]);
    expect(await storedTasks(me, host)).toMatchObject([{ choices: { "pdf-merge": "taken" } }]);
  });

  it("is denied a later step's tool, and gets residents and the run back after compaction", async () => {
    const me = await installed(host, {
      ...skill("house-style", "How we write.", { resident: true, body: "STYLE-BODY" }),
      ...skill("deploy", "Ships a release.", {
        "allowed-tools": `ask_user ${shellName}`,
        metadata: { "gate-tools": "true" },
        body: `## Workflow\n\n1. Agree on a name with \`ask_user\`.\n2. Upload with \`${shellName}\`.`,
      }),
    });
    const advance = ({ text }) => ({
      calls: [
        { name: ours("advance_run"), input: { run: /Run (\w{18}) /.exec(text)[1], step: 1, note: "named walrus" } },
      ],
    });
    me.replies.push(
      { calls: [{ name: ours("start_run"), input: { skill: "deploy" } }] },
      { calls: [shell("ls")] },
      advance,
      "Long talk. ".repeat(3_000),
    );
    const requests = await me.say("deploy it", { before: [...awaitServer, ...approveTools] });
    expect(count(requests[0].text, "STYLE-BODY")).toBe(1);
    expect(requests[2].text).toContain("belongs to step 2");
    expect(await storedTasks(me, host)).toMatchObject([{ task: "deploy it" }]);

    const { text } = (await compactors[host](me, "go on")).at(-1);
    expect(count(text, "STYLE-BODY")).toBe(1);
    expect(text).toMatch(/# Unfinished runs[\s\S]*named walrus/);
    expect(failuresOf(me)).toEqual([]);
  });
});

describe.each(["claude", "codex"])("%s, set up through its settings", (host) => {
  it("lists less once shrunk, still gets the skill, and is as before once uninstalled", async () => {
    const filler = (index) =>
      skill(`filler-${index}`, `Tends the ${index}th greenhouse. ${"It waters every orchid there. ".repeat(5)}`);
    const me = await newUser(
      host,
      Object.assign({}, hookSkills, ...Array.from({ length: 150 }, (_, index) => filler(index))),
    );
    const { hosts } = (await me.repertoire("install", host, "--yes", "--shrink")).json();
    const [shrunk] = await me.say("merge pdf files");
    expect(shrunk.text).toContain("PDF-BODY");

    const [invoked] = await me.say(`${host === "codex" ? "$" : "/"}git-bisect now`);
    expect(count(invoked.text, "BISECT-BODY")).toBe(1);

    await me.repertoire("uninstall", "--yes");
    const [plain] = await me.say("merge pdf files");
    expect(plain.text).not.toContain("PDF-BODY");
    expect(plain.tools.join()).not.toContain("repertoire");
    const [hooked, listed] = [shrunk, plain].map(({ text }) => getEncoding("o200k_base").encode(text).length);
    expect(listed - hooked).toBeGreaterThan(hosts[0].shrink.tokensSaved / 2);
  });
});
