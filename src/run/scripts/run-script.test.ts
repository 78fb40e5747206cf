import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, skill, workspaceOn, writeFiles } from "../../../test/support/scratch.js";
import { setTrust } from "../../base/settings/environment.js";
import { startRun } from "../runs.js";
import { runScriptOf } from "./run-script.js";

async function withScript(path, source, settings = {}) {
  const skills = scratch({ ...skill("tools", "Small scripts."), [`tools/${path}`]: source, "outside.mjs": "" });
  const cwd = scratch();
  const variables = { ...process.env, MY_API_KEY: "secret", REGION: "north" };
  const workspace = workspaceOn(skills, { cwd, variables, settings: { sandbox: "off", ...settings } });
  const { id } = await startRun(workspace, "tools");
  return { skills, cwd, run: (call = {}) => runScriptOf(workspace, id, { script: path, ...call }) };
}

it("passes arguments as they are, and only the variables that the user allows", async () => {
  const source = "console.log(JSON.stringify([process.argv.slice(2), process.env.MY_API_KEY, process.env.REGION]))";
  const { cwd, run } = await withScript("scripts/show.mjs", source, { scriptVariables: ["REGION"] });
  const args = ["a b; touch made", "$(touch made)", "*"];
  expect(JSON.parse((await run({ args })).stdout)).toEqual([args, null, "north"]);
  expect(existsSync(join(cwd, "made"))).toBe(false);
});

it("stops a script, and what it started, at the time limit or when told", async () => {
  const { run } = await withScript("scripts/slow", "#!/bin/sh\necho begun; sleep 600 & wait", { scriptSeconds: 1 });
  expect(await run()).toMatchObject({ timedOut: true, exitCode: null });
  await expect(run({ signal: AbortSignal.timeout(100) })).rejects.toMatchObject({ name: "TimeoutError" });
});

it("keeps the start and the end of long output", async () => {
  const { run } = await withScript("loud.cjs", 'console.log("start" + "字".repeat(1e6) + "end")', {
    maxResultCharacters: 200,
  });
  expect((await run()).stdout).toMatch(/^start字{95}\n\[999809 characters left out]\n字{96}end\n$/);
});

it("runs the version that the run is pinned to, and nothing outside it", async () => {
  const { skills, run } = await withScript("scripts/say.mjs", 'console.log("old")');
  writeFiles(skills, { "tools/scripts/say.mjs": 'console.log("new")' });
  expect((await run()).stdout).toBe("old\n");
  await expect(run({ script: "../outside.mjs" })).rejects.toMatchObject({ kind: "not-found" });
  await expect(run({ script: "SKILL.md" })).rejects.toThrow("not a Python, Node or shell script");
});

it.skipIf(process.platform === "darwin")("refuses an untrusted project's script where no sandbox works", async () => {
  const cwd = scratch({ ".git/HEAD": "" });
  const script = 'require("fs").writeFileSync("made", "")';
  writeFiles(join(cwd, ".claude/skills"), { ...skill("tools", "Small scripts."), "tools/go.cjs": script });
  const options = { skills: [], cwd, home: scratch(), variables: { HOME: scratch(), PATH: scratch() } };
  const { id } = await startRun(workspaceOn("", options), "tools");
  const run = () => runScriptOf(workspaceOn("", options), id, { script: "go.cjs" });
  await expect(run()).rejects.toThrow("not trusted");
  expect(existsSync(join(cwd, "made"))).toBe(false);

  setTrust(options.home, cwd, true);
  expect(await run()).toMatchObject({ exitCode: 0, sandbox: null });
});
