import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { waitingIn, writeJournal } from "../../src/records/journal.js";
import { prepareTask } from "../../src/records/prepare.js";
import { findTasks } from "../../src/records/tasks.js";
import { sweepHome } from "../../src/upkeep/sweep.js";
import { hookSkills, hostSession } from "../support/hooks.js";
import { cli, filesIn, scratch, workspaceOn, writeFiles } from "../support/scratch.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const task = (text) => prepareTask({ task: text, source: "record" });

it.each([
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["zeroed", (bytes) => Buffer.alloc(bytes.length)],
])("answers a prompt with every cache and session file %s", async (_, damage) => {
  const session = hostSession("claude");
  await session.prompt("merge pdf");
  const json = '{"format": 1, "splits": []}';
  writeFiles(session.home, { "cache/probation.json": json, "announcements/a.json": json, "writing/a.json": json });
  for (const file of filesIn(session.home)) writeFileSync(file, damage(readFileSync(file)));

  await session.send("SessionStart", { source: "resume" });
  expect(await session.prompt("merge pdf")).toContain("PDF-BODY");
  await session.send("Stop");
  expect(session.failures()).toEqual([]);
  expect(await findTasks(await session.store())).toHaveLength(1);
});

it("sets aside a journal file that is damaged, and delivers the others", async () => {
  const notices = [];
  const workspace = workspaceOn(scratch(hookSkills), { onNotice: (text) => notices.push(text) });
  writeJournal(workspace.home, { tasks: [task("spoilt")] });
  const [spoilt] = waitingIn(workspace.home);
  writeFileSync(spoilt, readFileSync(spoilt, "utf8").replace('"skills"', '"skil1s"'));
  writeFiles(workspace.home, { "journal/0.json": "null", "journal/1.json": '{"format": 2}' });
  writeJournal(workspace.home, { tasks: [task("kept")] });

  expect(await findTasks(await workspace.store())).toMatchObject([{ task: "kept" }]);
  expect(notices.filter((text) => text.includes("set aside"))).toHaveLength(3);
});

it.skipIf(process.env.TEST_ENGINE === "postgres")(
  "names a damaged database, and goes on routing without it",
  async () => {
    const home = scratch({ "repertoire.db": "x".repeat(8_192) });
    const place = ["--skills", scratch(hookSkills), "--home", home];
    expect(await cli(["stats", ...place])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("repertoire.db is damaged"),
    });
    expect((await cli(["route", "merge pdf", ...place])).stdout).toContain("pdf-merge");
  },
);

it("keeps the journal short where only one-shot commands run", async () => {
  const home = scratch();
  for (let count = 0; count < 500; count++) writeJournal(home, { requests: [] });
  await cli(["route", "merge pdf", "--skills", scratch(hookSkills), "--home", home]);
  expect(waitingIn(home)).toEqual([]);
});

it("sweeps unused caches and leftovers, and nothing else", () => {
  const old = ["cache/libraries/old/catalog", "cache/versions/old/SKILL.md", "journal/a.json.mjq0abcdef01234567.part"];
  const kept = ["journal/b.json", "mine/c.mjq0abcdef01234567.part"];
  const fresh = ["cache/libraries/new/catalog", "journal/d.json.mjq0abcdef01234567.part"];
  const home = scratch(Object.fromEntries([...old, ...kept, ...fresh].map((path) => [path, ""])));
  for (const path of [...old, ...kept, "cache/libraries/old", "cache/versions/old"]) utimesSync(join(home, path), 1, 1);
  sweepHome(home);
  expect([...old, ...kept, ...fresh].filter((path) => existsSync(join(home, path)))).toEqual([...kept, ...fresh]);
});

it("lets a secret into no file of the home, by any door", async () => {
  const secret = `sk-${"Ab1".repeat(10)}`;
  const text = `merge pdf with\n${secret}`;
  const session = hostSession("claude");
  const claude = claudeSession("imported");
  const transcripts = scratch({
    "a.jsonl": jsonLines(
      claude.user(text),
      claude.call("Bash", { command: text }, text, true),
      claude.user(`No, ${text}`),
    ),
  });
  const leaks = () => filesIn(session.home).filter((file) => readFileSync(file).includes(secret));

  await session.prompt(text);
  await session.send("PostToolUse", { tool_name: "Bash", tool_input: { command: text }, tool_response: { text } });
  await session.run(["hook", "claude"], `{"prompt": ${secret}}`);
  await session.run(["route", text]);
  expect(leaks()).toEqual([]);

  const { id } = (await session.run(["run", "start", "pdf-merge", "--task", text, "--json"])).json();
  const record = { task: text, action_sequence: [text], failure: text, root_cause: text, patch: text };
  for (const [words, input] of [
    [["run", "advance", id, "--note", text]],
    [["run", "finish", id, "--failure", text]],
    [["record", "-"], JSON.stringify(record)],
    [["import", transcripts]],
    [["archive", "git-bisect", "--reason", text]],
  ]) {
    expect((await session.run(words, input)).code).toBe(0);
    expect([words[0], leaks()]).toEqual([words[0], []]);
  }
  if (process.platform !== "win32")
    for (const name of readdirSync(session.home)) expect(statSync(join(session.home, name)).mode & 0o077).toBe(0);
});
