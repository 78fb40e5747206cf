import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTasks } from "../../../src/records/tasks.js";
import { listRuns } from "../../../src/run/runs.js";
import { feedbackAgent, feedbackFolder, feedbackRequest, modelServer } from "../../support/feedback-agent.js";
import { command, exampleSkills, scratch, workspaceOn } from "../../support/scratch.js";

const SCRIPTS = ["sentiment", "cluster", "report"];

/** The example skills, with scripts that each leave a line when they have run to their end. */
function countingSkills() {
  const skills = scratch();
  cpSync(exampleSkills, skills, { recursive: true });
  for (const name of SCRIPTS) {
    const file = join(skills, "user-feedback-analysis", "scripts", `${name}.mjs`);
    const count = `\nprocess.getBuiltinModule("fs").appendFileSync("ran.log", "${name}\\n");\n`;
    writeFileSync(file, readFileSync(file, "utf8") + count);
  }
  return skills;
}

/** Runs `ask` and resumes it until it ends. `killer` gets each process, and may return a hook for model calls. */
async function askUntilDone(provider, killer) {
  const [skills, cwd, home] = [countingSkills(), feedbackFolder(), scratch()];
  let onModelCall: ((request: object) => void) | undefined;
  const server = await modelServer((request) => {
    onModelCall?.(request);
    return feedbackAgent(request);
  });
  const model = { REPERTOIRE_MODEL: "scripted", REPERTOIRE_MODEL_URL: server.url, REPERTOIRE_MODEL_PROVIDER: provider };
  const env = { PATH: process.env.PATH, HOME: home, ...model };
  let kills = 0;
  for (let words = feedbackRequest; ; words = "--resume") {
    const child = spawn(process.execPath, [command, "ask", words, "--yes", "--skills", skills, "--home", home], {
      cwd,
      env,
    });
    onModelCall = killer(child);
    const [code, signal] = await once(child, "close");
    if (signal === null) {
      expect(code).toBe(0);
      break;
    }
    expect(++kills).toBeLessThan(30);
  }

  expect(server.rejections).toEqual([]);
  expect(existsSync(join(cwd, "report.md"))).toBe(true);
  expect(readFileSync(join(cwd, "ran.log"), "utf8").trim().split("\n")).toEqual(SCRIPTS);
  const workspace = workspaceOn(skills, { home });
  const runs = await listRuns(workspace);
  expect(runs).toMatchObject([{ status: "succeeded", current_progress: { done: [1, 2, 3, 4] } }]);
  expect(runs[0].current_progress.notes).toHaveLength(4);
  const tasks = await findTasks(await workspace.store());
  expect(tasks).toMatchObject([{ task: feedbackRequest, outcome: "success", completion: 1 }]);
  return kills;
}

it.each(["openai-compatible", "anthropic"])(
  "killed at every model call over %s, it does each step once",
  async (provider) => {
    const seen = new Set();
    const kills = await askUntilDone(provider, (child) => ({ turns }) => {
      if (!seen.has(turns.length)) child.kill("SIGKILL");
      seen.add(turns.length);
    });
    expect(kills).toBe(10);
  },
);

it("killed as each step reaches the store, it records none twice", async () => {
  const kills = await askUntilDone("openai-compatible", (child) => {
    child.stderr.on("data", (line) => /Step \d of|Every step/.test(line) && child.kill("SIGKILL"));
  });
  expect(kills).toBeGreaterThanOrEqual(3);
});
