import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { sql } from "kysely";
import Database from "libsql";
import { expect, it, onTestFinished, vi } from "vitest";
import { sha256 } from "../../src/base/hash.js";
import { DAY_MS } from "../../src/base/time.js";
import { packActions, unpackActions } from "../../src/records/packed-actions.js";
import { findTasks } from "../../src/records/tasks.js";
import { call } from "../support/history.js";
import { scratch, skill, workspaceOn } from "../support/scratch.js";

const onPostgres = process.env.TEST_ENGINE === "postgres";
const library = () => scratch(skill("deploy", "Deploys the service."));

/** Words that compress worse than any real output. */
const noise = (seed, words) =>
  Array.from({ length: words }, (_, place) => sha256(`${seed} ${place}`).slice(0, 9)).join(" ");

const turn = (number) => ({
  ...{ task: `Job ${number}`, source: "claude", skills: [{ skill: "deploy" }] },
  actions: Array.from({ length: 10 }, (_, step) => ({
    name: "Bash",
    input: `cat part-${step}.log`,
    result: noise(`${number} ${step}`, 200),
  })),
});

const actionsIn = async (workspace) => (await findTasks(await workspace.store())).map(({ actions }) => actions);

async function bytesOf(workspace) {
  const store = await workspace.store();
  if (onPostgres) return (await sql`select pg_total_relation_size('tasks') as size`.execute(store)).rows[0].size;
  await sql`pragma wal_checkpoint(truncate)`.execute(store);
  return statSync(join(workspace.home, "repertoire.db")).size;
}

it("cuts output to fit, and keeps commands and both ends of an error", async () => {
  const workspace = workspaceOn(library());
  const command = `deploy ${noise("flags", 80)}`;
  const error = `Starting. ${noise("log", 190)} Error: no such region`;
  const { actions, ...task } = turn(0);
  await workspace.record([
    { ...task, actions: [...actions, { name: "Bash", input: command, result: error, failed: true }] },
  ]);
  const [stored] = await actionsIn(workspace);
  expect(stored.map(({ input }) => input)).toEqual([...actions.map(({ input }) => input), command]);
  expect(stored[0].result).toMatch(
    new RegExp(`^${actions[0].result.slice(0, 50)}.{0,100} … .{0,100}${actions[0].result.slice(-50)}$`),
  );
  expect(stored[10].result.slice(0, 490)).toBe(error.slice(0, 490));
  expect(stored[10].result.slice(-490)).toBe(error.slice(-490));
});

it("gives back what fits as it was, and cuts nothing twice", () => {
  const actionsOf = (text, maxLength) =>
    fc.array(fc.record({ name: fc.string(), input: text, result: text, failed: fc.boolean() }), { maxLength });
  const repacked = (actions) => unpackActions(packActions(actions));
  const [short, long] = [40, 900].map((maxLength) => fc.string({ unit: "binary", maxLength, size: "max" }));
  const options = { seed: 1, numRuns: 20 };
  fc.assert(
    fc.property(actionsOf(short, 5), (actions) => void expect(repacked(actions)).toEqual(actions)),
    options,
  );
  fc.assert(
    fc.property(actionsOf(long, 12).map(repacked), (once) => void expect(repacked(once)).toEqual(once)),
    options,
  );
});

it.each(["KESTREL", "隼的 账号", 'say "hi"\\now'])(
  "forgets the task that has %s only in a tool's output",
  async (text) => {
    const workspace = workspaceOn(library());
    const showing = (result) => ({ ...turn(0), actions: [{ name: "Read", result }] });
    await workspace.record([showing(`Before ${text.toLowerCase()} after`), showing("Nothing")]);
    expect(await call(workspace, "forget", { matching: text, skill: "other" })).toMatchObject({ tasks: 0 });
    expect(await call(workspace, "forget", { matching: text })).toMatchObject({ tasks: 1 });
    const rows = await (await workspace.store()).selectFrom("tasks").selectAll().orderBy("seq").execute();
    expect(rows[0]).toMatchObject({ task: "", packed_actions: null, outline: null });
    expect(await actionsIn(workspace)).toEqual([[{ name: "Read", result: "Nothing" }]]);
  },
);

it.each([
  ["forget", (workspace) => call(workspace, "forget", { all: true })],
  [
    "retention",
    async (workspace) => {
      vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 200 * DAY_MS });
      onTestFinished(() => vi.useRealTimers());
      await workspace.store();
    },
  ],
])("stores a turn in 5 KB, and gives the space back after %s", async (_, erase) => {
  const workspace = workspaceOn(library());
  const empty = await bytesOf(workspace);
  const perTurn = async () => ((await bytesOf(workspace)) - empty) / 200;
  await workspace.record(Array.from({ length: 200 }, (_, number) => turn(number)));
  expect(await perTurn()).toBeGreaterThan(2_000);
  expect(await perTurn()).toBeLessThan(5_000);
  await erase(workspace);
  expect(await actionsIn(workspace)).toEqual([]);
  expect(await perTurn()).toBeLessThan(700);
});

it.skipIf(onPostgres)("reads, groups and forgets the tasks of a database that holds actions as JSON", async () => {
  const home = scratch();
  const database = new Database(join(home, "repertoire.db"));
  const dump = readFileSync(new URL("plain-actions/database.sql", import.meta.url), "utf8");
  database.exec(`pragma foreign_keys = off; ${dump}`);
  const written = database.prepare("select actions from tasks order by seq desc").all();
  database.close();

  const workspace = workspaceOn(library(), { home, settings: { retentionDays: 0 } });
  const actions = await actionsIn(workspace);
  expect(actions).toEqual(written.map((row) => JSON.parse(row.actions)));
  await workspace.record([{ ...turn(0), outcome: "failure", actions: actions[0] }]);
  expect((await call(workspace, "failures", {})).groups).toMatchObject([
    { summary: "HTTP 401", count: 2 },
    { summary: "HTTP 503", count: 1 },
  ]);
  expect(await call(workspace, "forget", { matching: "kestrel" })).toMatchObject({ tasks: 1 });
  expect(readFileSync(join(home, "repertoire.db")).includes("kestrel")).toBe(false);
});
