import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { announceProposal } from "../../src/records/announcements.js";
import { hookSkills, hostSession } from "../support/hooks.js";
import { cli, scratch, skill } from "../support/scratch.js";

const resident = skill("house-style", "How we write.", { resident: true, body: "STYLE-BODY" });
const stepped = skill("deploy", "Ships a release.", {
  body: "## Workflow\n\n1. Build it.\n2. Upload the bundle.\n3. Announce it.",
});

describe("a prompt", () => {
  it.each([
    ["claude", "UserPromptSubmit"],
    ["codex", "UserPromptSubmit"],
    ["gemini", "BeforeAgent"],
  ])("gets its skill in %s, once for a context", async (host, hookEventName) => {
    const session = hostSession(host);
    expect(await session.send(hookEventName, { prompt: "帮我预测销量" })).toEqual({
      systemMessage: "Repertoire loaded sales-forecast.",
      hookSpecificOutput: { hookEventName, additionalContext: expect.stringContaining("FORECAST-BODY") },
    });
    expect(await session.send(hookEventName, { prompt: "再预测销量一次" })).toEqual({});
    expect(session.failures()).toEqual([]);
  });

  it("gets a skill again once it was edited, in another session, and in a subagent", async () => {
    const session = hostSession("codex");
    await session.prompt("merge pdf files");
    appendFileSync(join(session.skills, "pdf-merge", "SKILL.md"), "NEW-LINE\n");
    expect(await session.prompt("merge pdf files")).toContain("NEW-LINE");
    expect(await session.prompt("merge pdf files", { session_id: "../other" })).toContain("PDF-BODY");
    expect(await session.prompt("merge pdf files", { agent_id: "a1" })).toContain("PDF-BODY");
  });

  it("stays within Codex's bytes where Claude Code's characters would do", async () => {
    const files = skill("sales-forecast", "预测销量。", { triggers: ["预测销量"], body: "先看数据。".repeat(800) });
    expect(await hostSession("claude", { files }).prompt("预测销量")).toContain("先看数据");
    const codex = hostSession("codex", { files });
    const pointer = await codex.prompt("预测销量");
    expect(pointer).toContain(join(codex.skills, "sales-forecast", "SKILL.md"));
    expect(pointer).not.toContain("先看数据");
    expect(await codex.prompt("继续")).toBe("");
  });

  it("does not get what the host loads for it", async () => {
    const user = scratch(Object.fromEntries(Object.entries(hookSkills).map(([p, t]) => [`.claude/skills/${p}`, t])));
    const typed = async (host, prompt) => {
      const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt });
      return (
        await cli(["hook", host], { input, env: { HOME: user, USERPROFILE: user, REPERTOIRE_WARM_PROCESS: "false" } })
      ).stdout;
    };
    expect(await typed("claude", "/pdf-merge a and b")).toBe("{}\n");
    expect(await typed("codex", "use $pdf-merge on a and b")).toContain("PDF-BODY");
  });

  it("is routed without what the host added to it", async () => {
    const session = hostSession("claude");
    expect(await session.prompt("<task-notification>Finished: merge pdf files</task-notification>")).toBe("");
    const context = await session.prompt("<ide_selection>Then run /pdf-merge.</ide_selection>\n预测销量");
    expect([context.includes("FORECAST-BODY"), context.includes("pdf-merge")]).toEqual([true, false]);
  });

  it("gets its skill at once in a current Cursor", async () => {
    const cursor = hostSession("cursor");
    const current = { cursor_version: "3.20.17" };
    expect(await cursor.send("beforeSubmitPrompt", { prompt: "merge pdf files", ...current })).toEqual({
      continue: true,
      additional_context: expect.stringContaining("PDF-BODY"),
    });
    expect(await cursor.send("postToolUse", { tool_name: "Shell", ...current })).toEqual({});
  });

  it("gets no command that Gemini CLI would spoil, but does get a quotation", async () => {
    const files = {
      ...skill("build", "Builds it, for Node >= 20.", { body: "Run `make 2>&1`." }),
      ...skill("greet", "Greets.", { body: "> Hello -> goodbye" }),
    };
    const context = await hostSession("gemini", { files }).prompt("use the build skill and the greet skill");
    expect(context).toMatch(/- build: Builds it.*&gt; stand for/s);
    expect(context).not.toContain("make 2");
    expect(await hostSession("gemini", { files }).prompt("use the greet skill")).toContain("> Hello -> goodbye");
  });

  it("gets its skill with the first tool result in an older Cursor, which Claude Code's hook leaves alone", async () => {
    const cursor = hostSession("cursor");
    expect(await cursor.contextOf("sessionStart")).toContain("find_skills");
    expect(await cursor.send("beforeSubmitPrompt", { prompt: "merge pdf files" })).toEqual({ continue: true });
    const call = { tool_name: "Shell", tool_input: { command: "ls" }, tool_output: '{"stdout":"a.pdf"}' };
    expect(await cursor.contextOf("postToolUse", call)).toContain("PDF-BODY");
    expect(await cursor.send("postToolUse", call)).toEqual({});
    expect(await hostSession("claude").prompt("merge pdf files", { cursor_version: "3.0" })).toBe("");
  });
});

describe("compaction", () => {
  it("brings back residents, runs and the skill in use, but no finished skill", async () => {
    const session = hostSession("claude", { files: { ...hookSkills, ...resident, ...stepped } });
    expect(await session.contextOf("SessionStart", { source: "startup" })).toContain("STYLE-BODY");
    expect(await session.prompt("merge pdf files")).not.toContain("STYLE-BODY");
    await session.prompt("预测销量");
    const { id } = (await session.run(["run", "start", "deploy", "--json"])).json();
    await session.run(["run", "advance", id, "--note", "built as v7"]);

    const restored = await session.contextOf("SessionStart", { source: "compact" });
    for (const text of ["STYLE-BODY", "FORECAST-BODY", id, "built as v7", "Next, step 2"])
      expect(restored).toContain(text);
    expect(restored).not.toContain("PDF-BODY");
    expect(await session.prompt("merge pdf files")).toContain("PDF-BODY");
  });

  it("brings back the skill of a task that is in its second turn, but not for ever", async () => {
    const session = hostSession("claude");
    await session.prompt("merge pdf files");
    await session.send("Stop");
    await session.prompt("the audience is forty dentists");
    expect(await session.contextOf("SessionStart", { source: "compact" })).toContain("PDF-BODY");
    for (const prompt of ["what time is it in Oslo", "tell me a joke"]) await session.prompt(prompt);
    expect(await session.contextOf("SessionStart", { source: "compact" })).not.toContain("pdf-merge");
  });

  it("does not repeat a skill that Claude Code brings back itself", async () => {
    const session = hostSession("claude");
    await session.prompt("hello");
    await session.send("PostToolUse", { tool_name: "Skill", tool_input: { skill: "pdf-merge" } });
    expect(await session.contextOf("SessionStart", { source: "compact" })).not.toContain("pdf-merge");
  });

  it("keeps a long account of a run within the cap, with its next step", async () => {
    const steps = Array.from({ length: 14 }, (_, index) => `${index + 1}. Do part ${index + 1}.`);
    const session = hostSession("codex", {
      files: skill("long", "Long.", { body: `## Steps\n\n${steps.join("\n")}` }),
    });
    const library = await (await import("../../src/index.js")).openLibrary({
      skills: [session.skills],
      home: session.home,
      cwd: process.env.HOME,
    });
    const { id } = await library.runs.start("long");
    for (let step = 1; step < 14; step++) await library.runs.advance(id, { note: "笔记".repeat(200) });
    await library.close();
    const restored = await session.contextOf("SessionStart", { source: "compact" });
    expect(Buffer.byteLength(restored)).toBeLessThanOrEqual(10_000);
    expect(restored).toContain("Next, step 14");
  });

  it("is seen in Gemini CLI's transcript, as its event also comes when nothing is compressed", async () => {
    const session = hostSession("gemini");
    const transcript_path = join(scratch({ "chat.jsonl": "{}\n" }), "chat.jsonl");
    await session.prompt("merge pdf files", { transcript_path });
    await session.send("PreCompress", { trigger: "auto", transcript_path });
    const call = { tool_name: "glob", tool_input: {}, tool_response: { llmContent: "a.pdf" }, transcript_path };
    expect(await session.contextOf("AfterTool", call)).toBe("");
    appendFileSync(transcript_path, '{"content":[{"text":"Got it. Thanks for the additional context!"}]}\n');
    expect(await session.contextOf("AfterTool", call)).toContain("PDF-BODY");
    expect(await session.prompt("merge pdf files", { transcript_path })).toBe("");
  });
});

it.each([
  ["blocked", '{"type":"system"}\n', "PDF-BODY"],
  ["answered", '{"type":"assistant"}\n', undefined],
])("knows on resuming whether a prompt that was %s left its skill", async (_fate, written, resent) => {
  const session = hostSession("claude");
  const transcript_path = join(scratch({ "chat.jsonl": "{}\n" }), "chat.jsonl");
  await session.prompt("merge pdf files", { transcript_path });
  appendFileSync(transcript_path, written);
  await session.send("SessionEnd", { transcript_path });
  await session.send("SessionStart", { source: "resume", transcript_path });
  expect((await session.prompt("merge pdf files", { transcript_path })).match(/PDF-BODY/)?.[0]).toBe(resent);
});

it("tells the user, and not the model, of a new proposal once", async () => {
  const session = hostSession("claude");
  announceProposal(session.home, "p1", "pdf-merge");
  const { systemMessage, ...forModel } = await session.send("SessionStart", { source: "startup" });
  expect([systemMessage.includes("p1"), JSON.stringify(forModel).includes("p1")]).toEqual([true, false]);
  expect((await session.send("SessionStart", { source: "startup" })).systemMessage).toBeUndefined();
});

it("does nothing when it is switched off", async () => {
  const session = hostSession("gemini", { env: { REPERTOIRE_HOOK: "off" } });
  expect(await session.prompt("merge pdf files")).toBe("");
  expect(readdirSync(session.home)).toEqual([]);
});

describe("whatever goes wrong", () => {
  const prompt = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt: "merge pdf files" });

  it.each([
    ["no input", ["claude"], "", "JSON object"],
    ["a cut input", ["gemini"], '{"prompt":"private words', "JSON object"],
    ["an unknown host", ["claud"], prompt, 'not "claud"'],
    ["a missing folder", ["codex", "--skills", "nowhere", "--odd"], prompt, "no skills folder"],
  ])("%s gets a valid reply, and a line in the log", async (_, args, input, cause) => {
    const session = hostSession("claude");
    expect(await session.run(["hook", ...args], input)).toMatchObject({ code: 0, stdout: "{}\n" });
    expect(session.failures()).toEqual([expect.stringContaining(cause)]);
    expect(session.failures().join()).not.toContain("private words");
  });

  it.each([
    ["a damaged session", { "sessions/claude-s1.json": '{"format":1,"se' }],
    ["records that cannot be written", { sessions: "", journal: "" }],
  ])("%s: the skill still arrives", async (_, files) => {
    expect(await hostSession("claude", { home: scratch(files) }).prompt("merge pdf files")).toContain("PDF-BODY");
  });

  it("a home that is a file gets a valid reply, and the cause on stderr", async () => {
    const home = join(scratch({ file: "" }), "file");
    const { code, stderr, json } = await cli(["--home", home, "hook", "claude"], { input: prompt });
    expect([code, json(), stderr]).toEqual([0, {}, expect.stringContaining(home)]);
  });
});
