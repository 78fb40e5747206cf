import { join } from "node:path";
import { expect, it } from "vitest";
import { hookSkills, hostSession } from "../support/hooks.js";
import { scratch } from "../support/scratch.js";

const prompt = "merge pdf files for me";
const commands = [
  ["route", prompt],
  ["context", prompt],
  ["hook", "claude"],
];

/** Runs a command, which then names on stderr every file that it loaded. */
function traced(files) {
  const folder = scratch({
    "trace.cjs": 'process.on("exit", () => console.error(Object.keys(require.cache).join("\\n")));',
  });
  const input = JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "one", prompt, cwd: folder });
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "trace.cjs"))}` };
  const { run } = hostSession("claude", { files, env });
  return (words) => run(words, input);
}

it.each(commands)("loads no schema library for %s", async (...words) => {
  const { stderr } = await traced({})(words);
  expect(stderr).toContain("repertoire.cjs");
  expect(stderr).not.toMatch(/zod|valibot/);
});

it.each(commands)("loads no large library for %s once the skills are indexed", async (...words) => {
  const run = traced(hookSkills);
  await run(["index"]);
  const { code, stdout, stderr } = await run(words);
  expect([code, stdout]).toEqual([0, expect.stringContaining("pdf-merge")]);
  expect(stderr).toContain("repertoire.cjs");
  expect(stderr).not.toMatch(/[\\/]dist[\\/]vendor[\\/]/);
});
