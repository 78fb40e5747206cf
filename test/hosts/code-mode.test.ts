import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { findTasks } from "../../src/records/tasks.js";
import { hostSession } from "../support/hooks.js";
import { scratch } from "../support/scratch.js";
import { codex, jsonLines } from "../support/transcripts.js";

const ran = (id, command, exit_code) => ({
  type: "CommandExecution",
  id,
  command: ["/bin/bash", "-lc", command],
  status: exit_code ? "failed" : "completed",
  exit_code,
});
const refused = {
  type: "McpToolCall",
  id: "b",
  server: "db",
  tool: "query",
  status: "failed",
  error: { message: "No" },
};
const work = [
  codex.script("…", [ran("a", "make", 2), refused, ran("c", "cat /s/pdf-merge/SKILL.md", 0)]),
  codex.script("tools.apply_patch(…)", [], "Script failed\nNo such file"),
].flat();
const actionsOf = async (session) =>
  (await findTasks(await session.store()))[0].actions.map(({ name, failed }) => [name, failed ?? false]);
const expected = [
  ["Bash", true],
  ["mcp__db__query", true],
  ["Bash", false],
  ["exec", true],
];

it("imports what Codex's scripts did, in place of the scripts", async () => {
  const session = hostSession("codex");
  const folder = scratch({ "rollout.jsonl": jsonLines(codex.header("s"), codex.user("build"), work, codex.reply()) });
  await session.run(["import", folder]);
  expect(await actionsOf(session)).toEqual(expected);
  expect((await findTasks(await session.store()))[0].skills).toMatchObject([{ skill: "pdf-merge" }]);
});

it("takes the failures of a hooked turn from its part of the transcript", async () => {
  const session = hostSession("codex");
  const earlier = jsonLines(codex.header("s1"), codex.script("…", [ran("z", "false", 1)]));
  const transcript_path = join(scratch({ "rollout.jsonl": earlier }), "rollout.jsonl");
  await session.prompt("build", { transcript_path });
  appendFileSync(transcript_path, jsonLines(work));
  for (const [tool_use_id, command] of Object.entries({ a: "make", c: "cat notes" })) {
    await session.send("PostToolUse", { tool_name: "Bash", tool_use_id, tool_input: { command }, tool_response: "" });
  }
  await session.send("Stop", { transcript_path });
  expect(await actionsOf(session)).toEqual(expected);
  expect(session.failures()).toEqual([]);
});
