import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { worded } from "../../src/base/messages/worded.js";
import { checkUp } from "../../src/doctor/doctor.js";
import { collectStats } from "../../src/doctor/stats.js";
import { importAndPropose } from "../../src/evolve/observe/record-tasks.js";
import { findTasks } from "../../src/records/tasks.js";
import { nextTurnId } from "../../src/records/turn-ids.js";
import { cli, scratch, skill, workspaceOn } from "../support/scratch.js";
import { claudeSession, codex, gemini, jsonLines } from "../support/transcripts.js";

const library = () =>
  scratch({ ...skill("pdf", "Merge and split PDF files."), ...skill("release", "Publish a release of the package.") });

async function imported(files, workspace = workspaceOn(library())) {
  const folder = scratch(files);
  const again = () => importAndPropose(workspace, { paths: [folder] });
  const tasks = async () => (await findTasks(await workspace.store())).reverse();
  return { result: await again(), folder, workspace, again, tasks };
}

const seen = (task) => task.skills.filter(({ inferred }) => !inferred).map(({ skill }) => skill);

describe("Claude Code", () => {
  it("finds skills, errors, interruptions and corrections, and marks outcomes as inferred", async () => {
    const { user, reply, call, skill } = claudeSession("s");
    const { result, tasks } = await imported({
      "s.jsonl": jsonLines(
        { type: "some-future-record", sessionId: "s" },
        user("join these two files"),
        skill("pdf"),
        call("Bash", { command: "qpdf a b" }, "qpdf: no such file", true),
        reply(),
        user("<command-name>/compact</command-name>"),
        user("This session is being continued", { isCompactSummary: true }),
        user("No, keep the bookmarks"),
        reply(),
        user("Thanks. Now an essay"),
        user([{ type: "text", text: "[Request interrupted by user]" }]),
        user(
          "<command-message>release</command-message><command-name>/release</command-name><command-args>2.0</command-args>",
        ),
        user("Base directory for this skill: C:\\skills\\release\n\nSteps", { isMeta: true }),
        skill("release"),
        reply(),
        user("one more"),
        call("Skill", { skill: "nonesuch" }, "Unknown skill", true),
        reply("API Error: 529", { isApiErrorMessage: true }),
      ),
    });
    expect(result).toMatchObject({ tasks: 5, skillUses: 2, errors: 3, interruptions: 1, corrections: 1 });
    const all = await tasks();
    expect(all.map((task) => [task.task, seen(task), task.outcome, task.outcomeInferred, task.environmental])).toEqual([
      ["join these two files", ["pdf"], "failure", true, false],
      ["No, keep the bookmarks", [], "success", true, false],
      ["Thanks. Now an essay", [], "unknown", false, false],
      ["/release 2.0", ["release"], "unknown", false, false],
      ["one more", [], "failure", true, true],
    ]);
    expect(all[0].correction).toBe("No, keep the bookmarks");
    expect(all[0].actions[1]).toEqual({ name: "Bash", input: "qpdf a b", result: "qpdf: no such file", failed: true });
  });

  it("gives a subagent's skill to the turn that started it", async () => {
    const main = claudeSession("s");
    const side = claudeSession("s", { isSidechain: true });
    const { tasks } = await imported({
      "s.jsonl": jsonLines(main.user("tidy the folder"), main.call("Agent", {}), main.reply()),
      "s/subagents/agent-1.jsonl": jsonLines(side.user("Don't stop until done"), side.skill("pdf"), side.reply()),
    });
    expect((await tasks()).map((task) => [task.task, seen(task), task.correction])).toEqual([
      ["tidy the folder", ["pdf"], undefined],
    ]);
  });

  it("hears a correction typed while the agent works, and no other agent's message", async () => {
    const { user, reply } = claudeSession("s");
    const queued = (prompt, kind) => ({
      ...user(""),
      type: "attachment",
      attachment: { type: "queued_command", prompt, origin: { kind } },
    });
    const { tasks } = await imported({
      "s.jsonl": jsonLines(user("go"), reply(), queued("No, stop", "peer"), queued("No, use pnpm", "human"), reply()),
    });
    expect((await tasks()).map(({ correction }) => correction)).toEqual(["No, use pnpm", undefined]);
  });

  it("takes editing a skill for no use of it", async () => {
    const { user, call } = claudeSession("s");
    const file = { file_path: "/skills/pdf/SKILL.md" };
    const { tasks } = await imported({
      "s.jsonl": jsonLines(user("fix a typo"), call("Read", file), call("Edit", file)),
    });
    expect((await tasks()).map(seen)).toEqual([[]]);
  });

  it("stores no secret, even one across the cut", async () => {
    const { user, call } = claudeSession("s");
    const key = `ghp_${"a1".repeat(18)}`;
    const { tasks } = await imported({
      "s.jsonl": jsonLines(user(`use ${key}`), call("Bash", { command: `echo ${key}` }, `${"x ".repeat(143)}${key}`)),
    });
    expect(JSON.stringify(await tasks())).not.toContain("a1a1");
    const lines = `keys:\n${key}\n\t${key}`;
    const escaped = await imported({
      "s.jsonl": jsonLines(user("save"), call("Write", { content: lines }, JSON.stringify({ lines }))),
    });
    expect((await escaped.tasks())[0].actions[0]).toMatchObject({
      input: String.raw`{"content":"keys:\n[redacted]\n\t[redacted]"}`,
      result: String.raw`{"lines":"keys:\n[redacted]\n\t[redacted]"}`,
    });
  });
});

describe("Codex", () => {
  const rollout = () =>
    jsonLines(
      codex.header("c"),
      codex.context("<environment_context>\n</environment_context>"),
      codex.user("$pdf join them"),
      codex.context("<skill>\n<name>pdf</name>\n</skill>"),
      codex.shell("qpdf", "bad page", 2),
      codex.event({ type: "turn_aborted", reason: "interrupted" }),
      codex.user("发布新版本"),
      codex.shell("sed -n 1,200p /home/a/.agents/skills/release/SKILL.md"),
      codex.reply(),
      codex.user("不对，要先更新变更日志"),
    );

  it("counts each prompt once, and finds named and implicit skills", async () => {
    const { tasks } = await imported({ "rollout.jsonl": rollout() });
    expect((await tasks()).map((task) => [task.task, seen(task), task.failure, task.actions[0].failed])).toEqual([
      ["$pdf join them", ["pdf"], undefined, true],
      ["发布新版本", ["release"], "The user corrected the agent.", undefined],
    ]);
  });

  it("reads an archived file that is compressed", async () => {
    const bytes = Buffer.from(rollout());
    // A Zstandard frame of one stored block.
    const frame = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
    frame.writeUIntLE((bytes.length << 3) | 1, 6, 3);
    const { result } = await imported({ "rollout.jsonl.zst": Buffer.concat([frame, bytes]) });
    expect(result).toMatchObject({ tasks: 2, skillUses: 2, problems: [] });
  });
});

describe("Gemini CLI", () => {
  const activation = { toolCalls: [{ id: "t", name: "activate_skill", args: { name: "pdf" }, status: "success" }] };

  it("replays replacements and rewinds", async () => {
    const { tasks } = await imported({
      "session-1.jsonl": jsonLines(
        gemini.header("g"),
        { $set: { messages: [gemini.message("0", "user", "<session_context>")] } },
        gemini.message("1", "user", "join them<hook_context>ours</hook_context>"),
        gemini.message("2", "gemini", ""),
        gemini.message("2", "gemini", "", activation),
        gemini.message("3", "user", "No, a mistake"),
        gemini.message("4", "gemini", "Sorry"),
        { $rewindTo: "3" },
        gemini.message("5", "user", "a haiku"),
        gemini.message("6", "error", "[API Error: 400]"),
      ),
    });
    expect((await tasks()).map((task) => [task.task, seen(task), task.outcome])).toEqual([
      ["join them", ["pdf"], "unknown"],
      ["a haiku", [], "failure"],
    ]);
  });

  it("counts neither a compression's summary nor the turns that it writes again", async () => {
    const turn = (id, prompt, answer = "Done.") => [
      gemini.message(`u${id}`, "user", prompt),
      gemini.message(`g${id}`, "gemini", answer),
    ];
    const { tasks } = await imported({
      "session-1.jsonl": jsonLines(
        gemini.header("g"),
        turn(1, "first"),
        turn(2, "a summary", "Got it. Thanks for the additional context!"),
        turn(3, "first"),
        { $patch: { removeIds: ["u1", "g1"] } },
        turn(4, "System: Please continue."),
        turn(5, "second"),
      ),
    });
    expect((await tasks()).map(({ task }) => task)).toEqual(["first", "second"]);
  });

  it("reads the older single object, as Windows saves it", async () => {
    const messages = [gemini.message("1", "user", "join them"), gemini.message("2", "gemini", "", activation)];
    const text = JSON.stringify({ ...gemini.header("g"), messages }, null, 2);
    const { result } = await imported({ "session.json": `\uFEFF${text.replaceAll("\n", "\r\n")}` });
    expect(result).toMatchObject({ tasks: 1, skillUses: 1, problems: [] });
  });
});

describe("counting once", () => {
  const { user, reply, skill } = claudeSession("s");
  const records = [
    user("go"),
    skill("pdf"),
    reply(),
    user("不对，保留书签"),
    reply(),
    user("go"),
    skill("release"),
    user("go"),
    reply(),
  ].flat();
  const whole = Buffer.from(jsonLines(records));

  it("gives the same tasks wherever the file had got to at each import", async () => {
    const skills = library();
    // Otherwise what one import teaches routing would change which skill the next attributes a task to.
    const settings = { feedback: false };
    const stored = async (cuts) => {
      const { folder, again, tasks, workspace } = await imported({}, workspaceOn(skills, { settings }));
      for (const cut of [...cuts.sort((one, other) => one - other), whole.length]) {
        writeFileSync(join(folder, "s.jsonl"), whole.subarray(0, cut));
        await again();
      }
      return [(await tasks()).map(({ seq, ...task }) => task), await collectStats(workspace)];
    };
    const expected = await stored([]);
    expect(expected[0]).toHaveLength(4);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.nat(whole.length), { minLength: 1, maxLength: 6 }), async (cuts) => {
        expect(await stored(cuts)).toEqual(expected);
      }),
      { seed: 6, numRuns: 15 },
    );
  });

  it("reads only the last turn of a file that has grown, and nothing of one that has not", async () => {
    const { folder, again } = await imported({ "s.jsonl": whole });
    expect(await again()).toMatchObject({ files: 0, unchanged: 1 });
    appendFileSync(join(folder, "s.jsonl"), jsonLines(user("next"), reply()));
    expect(await again()).toMatchObject({ files: 1, tasks: 1, known: 1 });
  });

  it("skips the turns that a fork repeats", async () => {
    const fork = records.map((record) => ({ ...record, sessionId: "fork" }));
    const { result } = await imported({ "s.jsonl": whole, "t.jsonl": jsonLines(fork) });
    expect(result).toMatchObject({ tasks: 4, known: 4 });
  });

  it("skips the output of a headless run whose session is stored", async () => {
    const { workspace } = await imported({ "s.jsonl": whole });
    const output = (session_id) =>
      jsonLines({ type: "system", subtype: "init", session_id }, { type: "assistant", session_id });
    const { result } = await imported({ "s.jsonl": output("s"), "t.jsonl": output("t") }, workspace);
    expect(result).toMatchObject({ tasks: 1, known: 1 });
  });

  it("adds to what a hook recorded", async () => {
    const workspace = workspaceOn(library());
    const id = nextTurnId("claude", "s", "go", {});
    const turn = { id, at: 1, source: "claude", session: "s" };
    workspace.noteRequest({ ...turn, request: "go", loaded: ["pdf"], candidates: [] });
    await workspace.record([{ ...turn, task: "go", skills: [{ skill: "pdf", version: "v" }] }]);
    const { result, tasks } = await imported({ "s.jsonl": whole }, workspace);
    expect(result).toMatchObject({ tasks: 3, updated: 1 });
    expect((await tasks())[0]).toMatchObject({ id, outcome: "failure", skills: [{ skill: "pdf", version: "v" }] });
    expect((await collectStats(workspace, { skill: "pdf" })).skills).toMatchObject([
      { loads: 1, tasks: 1, failures: 1 },
    ]);
  });
});

describe("bad input", () => {
  it("skips damaged and oversized lines, and keeps the rest", async () => {
    const { user, reply } = claudeSession("s");
    const text = `${jsonLines(user("first"))}{broken\n${jsonLines(reply("x".repeat(600_000)), reply())}{"type":"us`;
    const workspace = workspaceOn(library(), { settings: { maxTranscriptRecordBytes: 1_000 } });
    expect((await imported({ "s.jsonl": text }, workspace)).result).toMatchObject({ tasks: 1, skippedLines: 2 });
  });

  it("never fails on records of any shape", async () => {
    const { user } = claudeSession("s");
    const key = fc.constantFrom(
      "type",
      "message",
      "content",
      "payload",
      "item",
      "id",
      "toolCalls",
      "$set",
      "$patch",
      "text",
    );
    const word = fc.constantFrom("user", "assistant", "gemini", "response_item", "function_call", "tool_use", null, 1);
    const records = fc.sample(fc.object({ key, values: [word], maxKeys: 8 }), { seed: 6, numRuns: 1_000 });
    const heads = [user("go"), codex.header("c"), gemini.header("g")];
    const { result } = await imported(
      Object.fromEntries(heads.map((head, n) => [`${n}.jsonl`, jsonLines(head, records)])),
    );
    expect(result).toMatchObject({ files: 3, problems: [] });
  });
});

describe("doctor", () => {
  const usage = async (workspace) =>
    (await checkUp(workspace)).findings.filter(({ check }) => /passed-over|never-used|not-imported/.test(check));

  it("names the skills that were passed over or never used", async () => {
    const [one, other] = [claudeSession("a"), claudeSession("b")];
    const { workspace } = await imported({
      "a.jsonl": jsonLines(one.user("go"), one.skill("pdf"), one.user("merge and split the PDF files"), one.reply()),
      "b.jsonl": jsonLines(other.user("publish a release of the package"), other.reply()),
    });
    expect(worded(await usage(workspace))).toMatchObject([
      { check: "passed-over", skill: "release", message: expect.stringMatching(/1 request.*"publish a release/) },
      { check: "never-used", skill: "release", message: expect.stringContaining("3 requests") },
    ]);
  });

  it("calls no skill unused before an import, and suggests one", async () => {
    const HOME = scratch({ ".claude/projects/p/s.jsonl": "", ...skill(".claude/skills/pdf", "Merge PDF files.") });
    const workspace = workspaceOn("", { skills: [], cwd: HOME, variables: { HOME, USERPROFILE: HOME } });
    expect(await usage(workspace)).toMatchObject([{ check: "not-imported" }]);
    await importAndPropose(workspace);
    expect(await usage(workspace)).toEqual([]);
  });
});

describe("the command", () => {
  it("finds each host's transcripts, and feeds stats", async () => {
    const { user, skill } = claudeSession("s");
    const HOME = scratch({
      ".claude/projects/-work/s.jsonl": jsonLines(user("go"), skill("pdf")),
      ".codex/sessions/2026/01/02/rollout-1.jsonl": jsonLines(codex.header("c"), codex.user("hi"), codex.reply()),
      ".gemini/tmp/p/chats/session-1.jsonl": jsonLines(gemini.header("g")),
      ".gemini/tmp/p/logs.json": "[{}]",
    });
    const run = (...args) => cli([...args, "--skills", library()], { env: { HOME, USERPROFILE: HOME } });
    expect((await run("import", "--json")).json()).toMatchObject({ files: 3, tasks: 2, problems: [] });
    expect((await run("stats")).stdout).toMatch(/pdf +1 +1 +0 +0 +1/);
  });

  it("names the cause when a named file is no transcript", async () => {
    const folder = scratch({ "wide.jsonl": Buffer.from("\uFEFF{}\n", "utf16le"), "other.json": "{}" });
    const { code, stderr } = await cli(["import", "wide.jsonl", "other.json", "--home", scratch()], { cwd: folder });
    expect(code).toBe(1);
    expect(stderr).toMatch(/other\.json: It is not a transcript.*\n.*wide\.jsonl: It is not valid UTF-8/);
    expect((await cli(["import", "missing.jsonl", "--home", scratch()])).code).toBe(2);
  });
});
