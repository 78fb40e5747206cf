import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { DAY_MS } from "../../src/base/time.js";
import { collectStats } from "../../src/doctor/stats.js";
import { importAndPropose } from "../../src/evolve/observe/record-tasks.js";
import { findTasks } from "../../src/records/tasks.js";
import { advanceRun, startRun } from "../../src/run/runs.js";
import { forgetText } from "../../src/upkeep/forget/forget.js";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";
import { spellings } from "../support/spellings.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const body = "## Workflow\n\n1. Bump the version.\n2. Publish the package.\n";
const library = () =>
  scratch({ ...skill("release", "Ship a new version of the package.", { body }), ...skill("pdf", "Merge PDF files.") });

const filesWith = (home, word) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(word))
    .map(({ name }) => name);

const texts = async (workspace) => (await findTasks(await workspace.store())).map(({ task }) => task).sort();

it.each([{ all: true }, { matching: "ZEBRAFISH" }])(
  "leaves no byte of the text in the home with %o",
  async (options) => {
    const workspace = workspaceOn(library());
    const { user, skill, call, reply } = claudeSession("s");
    const round = () => [
      user("ship zebrafish"),
      ...skill("release"),
      ...call("Bash", { command: "ls zebrafish" }),
      user("No, sign the zebrafish tag"),
      reply(),
    ];
    const paths = [scratch({ "s.jsonl": jsonLines(round(), round()) })];
    expect((await importAndPropose(workspace, { paths })).proposals).toHaveLength(1);
    const { id } = await startRun(workspace, "release", { task: "zebrafish" });
    await advanceRun(workspace, id, { note: "zebrafish", actions: [{ name: "ls", result: "zebrafish" }] });
    const store = await workspace.store();
    const before = await collectStats(workspace);
    writeFiles(workspace.home, {
      "sessions/s.json": '["zebrafish"]',
      "sessions/s.jsonl": "a tool's output",
      "journal/x.json.damaged": "zebrafish",
    });
    workspace.noteRequest({ request: "zebrafish", loaded: [], candidates: [], source: "route" });

    expect(await forgetText(workspace, options)).toMatchObject({ tasks: 4, runs: 1, proposals: 1 });
    expect(filesWith(workspace.home, "zebrafish")).toEqual([]);
    expect(filesWith(workspace.home, "a tool's output")).toEqual([]);
    const blobs = await store.selectFrom("blobs").select("content").execute();
    expect(blobs.map(({ content }) => Buffer.from(content, "base64")).join()).not.toContain("zebrafish");
    expect((await collectStats(workspace)).skills).toEqual(before.skills);
    expect((await advanceRun(workspace, id)).current_progress.step).toBe(3);

    appendFileSync(join(paths[0], "s.jsonl"), jsonLines(call("Bash", { command: "true" })));
    await importAndPropose(workspace, { paths });
    await importAndPropose(workspace, { paths: [scratch({ "copy.jsonl": readFileSync(join(paths[0], "s.jsonl")) })] });
    expect(filesWith(workspace.home, "zebrafish")).toEqual([]);
  },
);

it.each([
  [{ olderThan: 5 }, ["100% new", "other"]],
  [{ session: "b" }, ["100% new", "old"]],
  [{ skill: "PDF" }, ["old", "other"]],
  [{ matching: "%" }, ["old", "other"]],
  [{ matching: 'say "hi"' }, ["100% new", "old"]],
  [{ session: "a", olderThan: 5 }, ["100% new", "other"]],
  [{ all: true, dryRun: true }, ["100% new", "old", "other"]],
])("forgets only what %o names", async (options, left) => {
  const workspace = workspaceOn(library());
  await workspace.record([
    { task: "old", source: "record", session: "a", at: Date.now() - 9 * DAY_MS },
    { task: "100% new", source: "record", session: "a", skills: [{ skill: "pdf" }] },
    { task: "other", source: "record", session: "b", actions: [{ name: "echo", input: 'say "hi"' }] },
  ]);
  await forgetText(workspace, options);
  expect(await texts(workspace)).toEqual(left);
});

it.each(spellings)("takes %s to match %s, in the database and in files", async (matching, task) => {
  const workspace = workspaceOn(library());
  await workspace.record([task, "emile a-b c"].map((task) => ({ task, source: "record" })));
  writeFiles(workspace.home, { "sessions/s.json": JSON.stringify({ task, other: "zebrafish" }) });
  await forgetText(workspace, { matching });
  expect(await texts(workspace)).toEqual(["emile a-b c"]);
  expect(filesWith(workspace.home, "zebrafish")).toEqual([]);
});

it.each([
  [30, ["second"]],
  [0, ["first", "second"]],
])("with a retention of %i days, counted from storing, keeps %o", async (retentionDays, left) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const workspace = workspaceOn(library(), { settings: { retentionDays } });
  await workspace.record([{ task: "first", source: "record", at: 1 }]);
  vi.setSystemTime(Date.now() + 20 * DAY_MS);
  await workspace.record([{ task: "second", source: "record", at: 1 }]);
  expect(await texts(workspace)).toEqual(["first", "second"]);
  vi.setSystemTime(Date.now() + 12 * DAY_MS);
  expect(await texts(workspace)).toEqual(left);
  expect((await collectStats(workspace)).tasks).toBe(2);
});

it("refuses to guess what to forget", async () => {
  const { code, stderr } = await cli(["forget", "--home", scratch()]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--all")]);
});
