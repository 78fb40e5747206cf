import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { findTasks } from "../../../src/records/tasks.js";
import { exampleSkills, projectRoot, scratch, workspaceOn } from "../../support/scratch.js";
import { spawnServer } from "../../support/serve.js";

it("routes, runs and records from Python with an agent's token", async () => {
  const home = scratch();
  const server = await spawnServer(["--skills", exampleSkills, "--home", home]);
  onTestFinished(() => server.stop());
  const { token } = (await server.call("/api/tokens/create", { name: "python-agent" })).json;
  const agent = (request, secret = token) =>
    promisify(execFile)("python3", [join(projectRoot, "examples/python/agent.py"), request], {
      env: { PATH: process.env.PATH, PYTHONUTF8: "1", REPERTOIRE_URL: server.url, REPERTOIRE_TOKEN: secret },
    });

  const { stdout } = await agent("分析这些用户反馈");
  expect(stdout).toContain("Skill: user-feedback-analysis\n1. Read the feedback");
  const [run] = (await server.call("/api/runs/list", {})).json.runs;
  expect(run).toMatchObject({ actor: "python-agent", status: "closed", current_progress: { done: [1, 2, 3, 4] } });
  expect((await agent("good morning")).stdout).toBe("No skill fits.\n");
  const tasks = await findTasks(await workspaceOn(exampleSkills, { home }).store());
  expect(tasks.map(({ task }) => task)).toEqual(["good morning", "分析这些用户反馈"]);
  await expect(agent("anything", "rep_wrong")).rejects.toThrow("unknown, expired or revoked");
});
