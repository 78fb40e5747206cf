import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { prepareTask } from "../../src/records/prepare.js";
import { recentRequests } from "../../src/records/requests.js";
import { judgeEarlierTurns } from "../../src/records/sessions.js";
import { findTasks, saveTasks } from "../../src/records/tasks.js";
import { hostSession } from "../support/hooks.js";
import { scratch, skill } from "../support/scratch.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const SECRET = `sk-${"Ab1".repeat(12)}`;

const everythingIn = (home) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");

it("records a turn with its calls and the skills that it used, and keeps no secret", async () => {
  const session = hostSession("claude");
  await session.prompt(`merge pdf files with the key ${SECRET}`);
  await Promise.all([
    session.send("PostToolUse", { tool_name: "Skill", tool_input: { skill: "git-bisect" }, tool_response: {} }),
    session.send("PostToolUse", {
      tool_name: "Bash",
      tool_input: { command: "cat keys" },
      tool_response: { stdout: `a\n${SECRET}` },
    }),
  ]);
  await session.send("PostToolUseFailure", {
    tool_name: "Bash",
    tool_input: { command: "qpdf" },
    error: "Exit code 2",
  });
  expect(everythingIn(session.home)).not.toContain(SECRET);
  await session.send("Stop");
  await session.send("SessionEnd");

  const store = await session.store();
  const [task, ...others] = await findTasks(store);
  expect(others).toEqual([]);
  expect(task).toMatchObject({
    task: "merge pdf files with the key [redacted]",
    outcome: "unknown",
    source: "claude",
    session: "s1",
  });
  expect(task.skills.map(({ skill, inferred }) => [skill, inferred])).toEqual([
    ["pdf-merge", true],
    ["git-bisect", undefined],
  ]);
  expect(task.actions).toHaveLength(3);
  expect(task.actions[2]).toEqual({ name: "Bash", input: "qpdf", result: "Exit code 2", failed: true });
  expect(await recentRequests(store, 5)).toMatchObject([{ id: task.id, loaded: ["pdf-merge"] }]);
});

it("records a turn that was interrupted when the next begins", async () => {
  const session = hostSession("codex");
  await session.prompt("merge pdf files");
  await session.prompt("预测销量");
  expect(await findTasks(await session.store())).toMatchObject([{ task: "merge pdf files" }]);
});

it("gives a conversation the ids and outcomes that its transcript gives", async () => {
  const prompts = ["merge pdf files", "No, keep the bookmarks", "Thanks.", "go on"];
  const [hooked, imported] = [hostSession("claude"), hostSession("claude")];
  for (const prompt of prompts) await hooked.prompt(prompt);
  await hooked.send("Stop");
  const { user, reply } = claudeSession("s1");
  await imported.run(["import", scratch({ "s1.jsonl": jsonLines(...prompts.map((text) => [user(text), reply()])) })]);

  const stored = async (session) =>
    (await findTasks(await session.store())).map(({ at, seq, skills, ...task }) => task).reverse();
  const tasks = await stored(hooked);
  expect(tasks.map(({ outcome }) => outcome)).toEqual(["failure", "success", "unknown", "unknown"]);
  expect(tasks).toEqual(await stored(imported));
});

it.each([
  [{}, "No, use pnpm", ["failure"]],
  [{}, "谢谢", ["success"]],
  [{}, "now the docs", []],
  [{ outcome: "success", outcomeInferred: true }, "No, use pnpm", ["failure"]],
  [{ outcome: "success" }, "No, use pnpm", []],
  [{ outcome: "failure", outcomeInferred: true }, "Thanks.", []],
])("judges a stored turn of %j by %s", async (known, prompt, outcomes) => {
  const store = await hostSession("claude").store();
  const turn = (at, task, more) => prepareTask({ at, task, source: "claude", session: "s", ...more });
  await saveTasks(store, [turn(1, "install it", known)]);
  expect((await judgeEarlierTurns(store, [turn(2, prompt)])).map(({ outcome }) => outcome)).toEqual(outcomes);
});

it("finishes a turn from session files of format 1", async () => {
  const turn = { id: "t", at: Date.now(), prompt: "merge them", skills: [{ skill: "pdf-merge" }], open: true };
  const action = { name: "Bash", input: "qpdf", result: "bad page", failed: true };
  const home = scratch({
    "sessions/claude-s1.json": JSON.stringify({ format: 1, versions: { "pdf-merge": "v2" }, turn }),
    "sessions/claude-s1.jsonl": jsonLines({ action, used: ["git-bisect"] }),
  });
  const session = hostSession("claude", { home });
  await session.send("Stop");
  expect(await findTasks(await session.store())).toMatchObject([
    { id: "t", actions: [action], skills: [{ skill: "pdf-merge", version: "v2" }, { skill: "git-bisect" }] },
  ]);
});

it("keeps no text when requests are not to be logged, but still counts the load", async () => {
  const session = hostSession("claude");
  writeFileSync(join(session.home, "settings.json"), '{"logRequests": false}');
  await session.prompt("merge pdf files about walruses");
  await session.send("PostToolUse", { tool_name: "Bash", tool_input: { command: "ls walruses" } });
  expect(everythingIn(session.home)).not.toContain("walruses");
  expect(await recentRequests(await session.store(), 5)).toMatchObject([{ request: "", loaded: ["pdf-merge"] }]);
});

it("denies a later step's tool only in the session of a run whose skill asks for it", async () => {
  const body = "## Workflow\n\n1. Look with `Read`.\n2. Change it with `Edit`.";
  const fields = { "allowed-tools": "Read Edit", body };
  const files = {
    ...skill("strict", "Edits with care.", { ...fields, metadata: { "gate-tools": "true" } }),
    ...skill("easy", "Edits freely.", fields),
  };
  const session = hostSession("claude", { files });
  const start = async (name) => {
    const { id, resume } = (await session.run(["run", "start", name, "--json"])).json();
    const tool_response = [{ type: "text", text: resume }];
    await session.send("PostToolUse", {
      tool_name: "mcp__repertoire__start_run",
      tool_input: { skill: name },
      tool_response,
    });
    return id;
  };
  const ask = (tool_name, fields = {}) => session.send("PreToolUse", { tool_name, tool_input: {}, ...fields });

  await start("easy");
  expect(await ask("Edit")).toEqual({});
  const id = await start("strict");
  expect((await ask("Edit")).hookSpecificOutput).toEqual({
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: expect.stringContaining("step 2"),
  });
  expect([await ask("Read"), await ask("Edit", { session_id: "s2" })]).toEqual([{}, {}]);
  await session.run(["run", "advance", id, "--note", "looked"]);
  expect(await ask("Edit")).toEqual({});
});
