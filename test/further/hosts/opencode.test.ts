import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { findTasks } from "../../../src/records/tasks.js";
import { hookSkills } from "../../support/hooks.js";
import { startModelServer } from "../../support/model-server.js";
import { cli, scratch, workspaceOn, writeFiles } from "../../support/scratch.js";
import { protocols } from "./real-hosts.js";

it("routes OpenCode's prompts, and records its turns", { timeout: 300_000 }, async () => {
  const replies = [
    { calls: [{ name: "skill", input: { name: "git-bisect" } }] },
    { calls: [{ name: "bash", input: { command: "ls missing-file", description: "List" } }] },
    { calls: [{ name: "read", input: { filePath: "missing-file" } }] },
  ];
  const model = await startModelServer(({ tools }) => (tools.length > 0 && replies.shift()) || "Done.", protocols);
  onTestFinished(() => model.close());
  const provider = { anthropic: { options: { baseURL: model.url, apiKey: "scripted" }, models: { scripted: {} } } };
  const user = scratch({
    ".config/opencode/opencode.json": JSON.stringify({ model: "anthropic/scripted", provider }),
    "project/README.md": "",
  });
  const [cwd, skills] = [join(user, "project"), join(user, ".config/opencode/skills")];
  writeFiles(skills, hookSkills);
  // Its skill tool would download ripgrep, which Codex brings.
  const codex = join(process.env.HOST_PROGRAMS, "node_modules", "@openai");
  const ripgrep = readdirSync(codex, { recursive: true }).find((path) => path.endsWith("/rg"));
  const env = {
    HOME: user,
    TMPDIR: scratch(),
    PATH: `${dirname(process.execPath)}:${dirname(join(codex, ripgrep))}:/usr/bin:/bin`,
    OPENCODE_DISABLE_MODELS_FETCH: "true",
    // It tries to install its own plugin library first.
    npm_config_offline: "true",
  };
  const say = async (...words) => {
    const first = model.requests.length;
    const program = join(process.env.HOST_PROGRAMS, "node_modules", ".bin", "opencode");
    const running = promisify(execFile)(program, ["run", ...words], { cwd, env, timeout: 120_000 });
    running.child.stdin.end();
    await running;
    return model.requests.slice(first).find(({ tools }) => tools.length > 0);
  };
  expect((await cli(["install", "opencode", "--yes"], { cwd, env })).code).toBe(0);

  const request = await say("帮我预测销量");
  expect(request.text).toContain("FORECAST-BODY");
  expect(request.tools).toContain("repertoire_find_skills");
  const [task] = await findTasks(await workspaceOn(skills, { home: join(user, ".repertoire") }).store());
  expect(task.task).toBe("帮我预测销量");
  expect(task.skills.map(({ skill }) => skill)).toEqual(["sales-forecast", "git-bisect"]);
  expect(task.actions.map(({ name, failed }) => [name, Boolean(failed)])).toEqual([
    ["skill", false],
    ["bash", true],
    ["read", true],
  ]);

  const later = await say("--continue", "再预测销量一次");
  expect(later.text.split("FORECAST-BODY")).toHaveLength(2);
});
