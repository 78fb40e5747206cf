import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { findTasks } from "../../../src/records/tasks.js";
import { attemptTask } from "../../../src/run/agent/attempt-task.js";
import { startRun } from "../../../src/run/runs.js";
import { runScriptOf } from "../../../src/run/scripts/run-script.js";
import { feedbackAgent, feedbackFolder, feedbackRequest, modelServer } from "../../support/feedback-agent.js";
import { exampleSkills, scratch, skill, workspaceOn } from "../../support/scratch.js";

const files = {
  ...skill("tools", "Small scripts."),
  "tools/scripts/copy.sh": 'cat "$1" > "$2"',
  "tools/scripts/hello.py": "import json, sys\nprint(json.dumps(sys.argv[1:], ensure_ascii=False))",
  "tools/scripts/dial.mjs":
    'import { connect } from "node:net"; const socket = connect(+process.argv[2], "127.0.0.1", () => socket.end());',
};

async function sandboxed(settings = {}) {
  const [skills, cwd] = [scratch(files), scratch({ "in.txt": "mine", ".git/config": "kept" })];
  const workspace = workspaceOn(skills, {
    cwd,
    home: join(cwd, "state"),
    settings: { sandbox: "required", ...settings },
  });
  const { id } = await startRun(workspace, "tools");
  return { skills, cwd, run: (script, ...args) => runScriptOf(workspace, id, { script: `scripts/${script}`, args }) };
}

it("runs Python and shell scripts on the working folder", async () => {
  const { cwd, run } = await sandboxed();
  expect(await run("hello.py", "你好")).toMatchObject({ stdout: '["你好"]\n', sandbox: "bubblewrap" });
  await run("copy.sh", "in.txt", "out.txt");
  expect(readFileSync(join(cwd, "out.txt"), "utf8")).toBe("mine");
});

it("keeps a script from other folders, its own, the repository's and the library's", async () => {
  const { skills, cwd, run } = await sandboxed();
  const other = scratch({ "private.txt": "theirs" });
  const attempts = [
    [join(other, "private.txt"), "out.txt"],
    ["state/repertoire.db", "out.txt"],
    ["in.txt", join(other, "new.txt")],
    ["in.txt", join(skills, "tools", "SKILL.md")],
    ["in.txt", ".git/config"],
  ];
  for (const args of attempts) expect((await run("copy.sh", ...args)).exitCode, args.join(" ")).toBe(1);
  expect(existsSync(join(other, "new.txt"))).toBe(false);
  expect(readFileSync(join(cwd, ".git/config"), "utf8")).toBe("kept");
});

it("gives a script the network only when the setting does", async () => {
  const server = createServer((socket) => socket.end());
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const port = String(server.address().port);
  expect((await (await sandboxed()).run("dial.mjs", port)).exitCode).toBe(1);
  expect((await (await sandboxed({ scriptNetwork: true })).run("dial.mjs", port)).exitCode).toBe(0);
});

it("lets an unattended attempt run scripts, and records nothing of it", async () => {
  const server = await modelServer(feedbackAgent);
  const workspace = workspaceOn(scratch(), { settings: { model: "scripted", modelUrl: server.url } });
  const attempt = {
    task: feedbackRequest,
    skillDir: join(exampleSkills, "user-feedback-analysis"),
    cwd: feedbackFolder(),
  };
  expect(await attemptTask(workspace, attempt)).toMatchObject({ status: "done", runs: [{ status: "succeeded" }] });
  expect(existsSync(join(attempt.cwd, "report.md"))).toBe(true);
  expect(await findTasks(await workspace.store())).toEqual([]);
});
