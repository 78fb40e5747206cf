import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTasks } from "../../src/records/tasks.js";
import { ask } from "../../src/run/agent/ask.js";
import { attemptTask } from "../../src/run/agent/attempt-task.js";
import { control, feedbackAgent, feedbackFolder, feedbackRequest, modelServer } from "../support/feedback-agent.js";
import { responsesServer } from "../support/responses-api.js";
import { cli, command, exampleSkills, projectRoot, scratch, workspaceOn } from "../support/scratch.js";
import { talkSkills } from "../support/talk.js";

async function agentOn(script, files = {}, variables = {}) {
  const server = await modelServer(script);
  const [skills, cwd] = [scratch(talkSkills), scratch(files)];
  const workspace = workspaceOn(skills, {
    cwd,
    variables: { ...process.env, ...variables },
    settings: { model: "scripted", modelUrl: server.url },
  });
  const results = () =>
    server.requests
      .at(-1)
      .turns.filter(({ role }) => role === "tool")
      .map(({ text }) => text);
  return { server, skills, cwd, workspace, results, tasks: async () => findTasks(await workspace.store()) };
}

const servers = { "openai-compatible": modelServer, openai: responsesServer };

it.each(Object.keys(servers))("analyses feedback end to end, and resumes after Ctrl-C: %s", async (provider) => {
  const [cwd, home] = [feedbackFolder(), scratch()];
  const server = await servers[provider]((request) => {
    if (server.requests.length === 5) child.kill("SIGINT");
    return feedbackAgent(request);
  });
  const model = { REPERTOIRE_MODEL: "gpt-5.6", REPERTOIRE_MODEL_URL: server.url, REPERTOIRE_MODEL_PROVIDER: provider };
  const env = { PATH: process.env.PATH, HOME: home, ...model };
  const common = ["--yes", "--skills", exampleSkills, "--home", home];
  const child = spawn(process.execPath, [command, "ask", feedbackRequest, ...common], { cwd, env });
  expect((await once(child, "close"))[0]).toBe(130);

  const { code, stderr, json } = await cli(["ask", "--resume", "--json", ...common], { cwd, env });
  expect([code, server.rejections], stderr).toEqual([0, []]);
  expect(stderr).toContain("Step 4 of 4: Write the report");
  expect(stderr).not.toContain("sentiment.mjs");
  expect(json()).toMatchObject({ status: "done", text: "报告已写入 report.md。", runs: [{ status: "succeeded" }] });
  expect(readFileSync(join(cwd, "report.md"), "utf8")).toContain("crashes");
});

it("keeps its file tools in the working folder, and asks before it writes", async () => {
  const outside = scratch({ "private.txt": "theirs" });
  const write = (path) => ({ name: "write_file", input: { path, content: "text" } });
  const read = (path) => ({ name: "read_file", input: { path } });
  const calls = [
    read(join(outside, "private.txt")),
    read("link/private.txt"),
    write("link/new.txt"),
    write("../new.txt"),
  ];
  calls.push(write(".git/config"), read(".env"), write("no.txt"), write("deep/yes.txt"), { name: "list_files" });
  const { workspace, cwd, results } = await agentOn([{ calls }, "Done."], { ".env": "KEY=1" });
  symlinkSync(outside, join(cwd, "link"));
  await ask(workspace, "hello", { approve: ({ action }) => action.includes("yes.txt") });

  const expected = [
    /outside/,
    /outside/,
    /outside/,
    /outside/,
    /not yours/,
    /denied/,
    /denied/,
    /^Wrote/,
    /^\.env\ndeep\/\nlink$/,
  ];
  expect(results()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  expect([readdirSync(outside), existsSync(join(cwd, "no.txt"))]).toEqual([["private.txt"], false]);
});

it("uses the tools of the user's MCP servers, and goes on without one that is broken", async () => {
  const notes = {
    command: process.execPath,
    args: [join(projectRoot, "test/support/notes-mcp-server.js")],
    env: { READER: `\${WHO}` },
  };
  const files = { "servers.json": JSON.stringify({ mcpServers: { notes, broken: { command: "no-such-program" } } }) };
  const script = [{ calls: [{ name: "notes_read_file" }, { name: "notes_erase" }] }, "Done."];
  const { workspace, results } = await agentOn(script, files, { WHO: "you" });
  await ask(workspace, "hello", { mcp: ["servers.json"] });
  expect(results()).toEqual(["A note for you.", expect.stringContaining("Permission denied")]);
});

it("waits for an answer in the middle of a run, and stores no secret meanwhile", async () => {
  const script = [
    { calls: [control("advance", { step: 1 })] },
    "Which bank?",
    { calls: [control("finish", { success: false, note: "no bank" })] },
    "Sorry.",
  ];
  const { workspace, tasks } = await agentOn(script);
  const { id, status } = await ask(workspace, "reconcile invoices, password=hunter22");
  expect([status, await tasks()]).toEqual(["unfinished", []]);
  expect(readFileSync(join(workspace.home, "conversations", `${id}.json`), "utf8")).not.toContain("hunter22");
  expect((await ask(workspace, "I forget", { resume: id })).status).toBe("failed");
  expect(await tasks()).toMatchObject([{ outcome: "failure", failure: "no bank" }]);
});

it("records a model that is stuck as a failure, and one that is down as nothing", async () => {
  let down = true;
  const { workspace, tasks, results } = await agentOn(() =>
    down ? { status: 401, error: "Bad key" } : { calls: [{ name: "nope", input: "{oops" }] },
  );
  await expect(ask(workspace, "hello")).rejects.toThrow("The model failed: Bad key");
  expect(await tasks()).toEqual([]);
  down = false;
  expect(await ask(workspace, "", { resume: true })).toMatchObject({ status: "failed", steps: 6 });
  expect(results()[0]).toContain('There is no tool "nope"');
  expect(await tasks()).toMatchObject([{ task: "hello", outcome: "failure" }]);
});

it("attempts a task with one given skill, or with none", async () => {
  const { workspace, skills, cwd, server, tasks } = await agentOn(({ text }) =>
    text.includes("Push the button") ? "Pushed." : "How?",
  );
  expect((await attemptTask(workspace, { task: "ship it", skillDir: join(skills, "deploy"), cwd })).text).toBe(
    "Pushed.",
  );
  expect((await attemptTask(workspace, { task: "reconcile invoices", skillDir: null, cwd })).text).toBe("How?");
  expect(server.requests.at(-1).text).not.toContain("# Skill:");
  expect(await tasks()).toEqual([]);
});
