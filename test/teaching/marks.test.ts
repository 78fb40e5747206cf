import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Kysely, sql } from "kysely";
import { expect, it } from "vitest";
import { format1 } from "../../src/base/store/migrations/format-1.js";
import { sqliteDialect } from "../../src/base/store/sqlite.js";
import { experienceFolder, writeNotebook } from "../../src/load/feedback/notes.js";
import { call } from "../support/history.js";
import { hookSkills, hostSession } from "../support/hooks.js";
import { filesIn, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";

const STAPLE = "staple the quarterly handouts together";
const files = {
  ...hookSkills,
  ...skill("house-style", "Keeps prose plain.", { resident: true }),
  ...skill("invoice", "Bills a customer.", { dependencies: ["sales-forecast"] }),
  ...skill("deploy", "Deploys the site.", { "disable-model-invocation": true }),
};

function library(settings = {}, home = scratch()) {
  const folder = scratch(files);
  const workspace = workspaceOn(folder, { settings, home });
  const loaded = async (request, on = workspace) => (await on.router.route(request)).skills.map(({ name }) => name);
  const mark = (request, options) => call(workspace, "mark", { request, ...options });
  const another = () => workspaceOn(folder, { settings, home });
  return { folder, home, workspace, loaded, mark, another };
}

it.each([true, false])(
  "obeys each kind of mark at once, over triggers and history (feedback: %s)",
  async (feedback) => {
    const { workspace, loaded, mark, another } = library({ feedback });
    const other = another();
    const record = { task: "merge pdf now", skills: ["pdf-merge"], success: true };
    await call(workspace, "record", { records: Array(10).fill(record) });
    expect([await loaded(STAPLE, other), await loaded("merge pdf now", other)]).toEqual([[], ["pdf-merge"]]);

    await mark(STAPLE, { skills: ["PDF_merge", "git-bisect"] });
    expect(await loaded(`please ${STAPLE}`, other)).toEqual(["pdf-merge", "git-bisect"]);
    await mark(`${STAPLE}.`, { not: ["git-bisect"] });
    expect(await loaded(STAPLE, other)).toEqual(["pdf-merge"]);
    await mark("merge pdf now", { not: ["pdf-merge"] });
    await mark("预测销量", { none: true });
    expect([await loaded("merge pdf now", other), await loaded("预测销量", other)]).toEqual([[], []]);

    const { marks } = await call(workspace, "marks");
    expect(marks.map(({ expected, not }) => [expected, not])).toEqual([
      [[], []],
      [[], ["pdf-merge"]],
      [["pdf-merge"], ["git-bisect"]],
    ]);
    expect(await call(workspace, "eval")).toMatchObject({ requests: 3, misses: [] });
    await call(workspace, "unmark", { mark: marks[0].id });
    await call(workspace, "unmark", { mark: "Merge PDF now!" });
    expect([await loaded("merge pdf now", other), await loaded("预测销量", other)]).toEqual([
      ["pdf-merge"],
      ["sales-forecast"],
    ]);
  },
);

it("is obeyed at once by a process that holds thousands of notes", async () => {
  const { workspace, loaded, mark, another } = library({ feedbackPerSkill: 5_000 });
  const records = Array.from({ length: 5_000 }, (_, n) => ({
    task: `bisect bug ${n}`,
    skills: ["git-bisect"],
    success: true,
  }));
  await call(workspace, "record", { records });
  const other = another();
  expect(await loaded(STAPLE, other)).toEqual([]);
  await mark(STAPLE, { skills: ["pdf-merge"] });
  expect(await loaded(STAPLE, other)).toEqual(["pdf-merge"]);
});

it.each([
  ["", { none: true }, /must not be empty/],
  ["...", { none: true }, /no words/],
  [STAPLE, {}, /Either name/],
  [STAPLE, { none: true, skills: ["pdf-merge"] }, /Either name/],
  [STAPLE, { skills: ["pdf-merger"] }, /nearest is "pdf-merge"/],
  [STAPLE, { skills: ["pdf-merge"], not: ["PDF merge"] }, /both right and wrong/],
  [STAPLE, { skills: ["deploy"] }, /manual-only/],
  ["ok, go on", { skills: ["pdf-merge"] }, /means something else in every conversation/],
  [STAPLE, { skills: ["lint@project-0123abcd"] }, /lint belongs to another project/],
  [STAPLE, { not: ["house-style"] }, /house-style is resident/],
  [STAPLE, { skills: ["invoice"], not: ["sales-forecast"] }, /comes along/],
  ["/pdf-merge these two", { not: ["pdf-merge"] }, /calls pdf-merge by name/],
])("refuses %j with %j, and keeps the marks as they were", async (request, options, message) => {
  const { workspace, mark } = library();
  const earlier = await mark("/pdf-merge these two", { skills: ["pdf-merge"] });
  await expect(mark(request, options)).rejects.toThrow(message);
  expect((await call(workspace, "marks")).marks).toEqual([earlier]);
});

it.each([
  ["deleted", (home) => rmSync(join(home, "cache"), { recursive: true })],
  ["damaged", (home) => writeFileSync(join(experienceFolder(home), "notes"), "rubbish")],
  ["an earlier release's", (home) => writeNotebook(home, { seq: 0, notes: [], promoted: [] }, () => undefined)],
])("reaches the hook when the cache is %s", async (_, spoil) => {
  const session = hostSession("claude");
  expect((await session.run(["mark", STAPLE, "git-bisect"])).stdout).toContain("now load git-bisect");
  spoil(session.home);
  expect(await session.prompt(STAPLE)).toContain("BISECT-BODY");
  expect(session.failures()).toEqual([]);
});

it("follows a renamed skill, and not a twin of one that was removed", async () => {
  const { folder, workspace, loaded, mark, another } = library();
  await mark(STAPLE, { skills: ["git-bisect"] });
  renameSync(join(folder, "git-bisect"), join(folder, "culprit"));
  const file = join(folder, "culprit/SKILL.md");
  writeFileSync(file, readFileSync(file, "utf8").replace("git-bisect", "culprit"));
  expect(await loaded(STAPLE, another())).toEqual(["culprit"]);

  writeFiles(folder, { ...skill("one", "Sorts mail."), ...skill("twin", "Sorts mail.") });
  workspace.catalog.invalidate();
  await mark("inbox zero", { skills: ["one"] });
  rmSync(join(folder, "one"), { recursive: true });
  expect((await call(another(), "marks")).marks.map(({ expected }) => expected)).toEqual([["one"], ["culprit"]]);
});

it.each([{ all: true }, { matching: "HANDOUTS" }, { skill: "git-bisect" }])("is erased by forget %j", async (scope) => {
  const { home, workspace, loaded, mark } = library();
  await mark(STAPLE, { skills: ["git-bisect"] });
  await loaded(STAPLE);
  expect(await call(workspace, "forget", { ...scope, dryRun: true })).toMatchObject({ marks: 1 });
  expect(await call(workspace, "forget", scope)).toMatchObject({ marks: 1 });
  expect(filesIn(home).filter((file) => readFileSync(file).includes("handouts"))).toEqual([]);
  expect(await loaded(STAPLE)).toEqual([]);
});

const told = { at: 1, actions: "[]", outcome: "success", outcome_inferred: 0, environmental: 0 };
const format1Rows = {
  routing_tests: [
    { id: "a", query: STAPLE, expected: '["git-bisect"]', at: 1, actor: "local" },
    { id: "b", query: "merge pdf", expected: "[]", at: 2, actor: "local" },
  ],
  tasks: [
    { ...told, id: "label:a", task: STAPLE, skills: '[{"skill":"git-bisect"}]', source: "label" },
    { ...told, id: "real", task: "find the bad commit", skills: "[]", source: "record" },
  ],
  task_skills: [{ task_id: "label:a", skill: "git-bisect", inferred: 0, result: "label", outcome_inferred: 0, at: 1 }],
};

async function expectUpgraded({ workspace, loaded }) {
  expect([await loaded(STAPLE), await loaded("merge pdf")]).toEqual([["git-bisect"], []]);
  expect((await call(workspace, "marks")).marks).toMatchObject([{ id: "b", not: [] }, { id: "a" }]);
  expect((await call(workspace, "history", { skill: "git-bisect" })).overall).toBeNull();
  expect(await (await workspace.store()).selectFrom("tasks").select("id").execute()).toEqual([{ id: "real" }]);
}

it.skipIf(process.env.TEST_ENGINE === "postgres")("makes marks of a format 1 home's routing tests", async () => {
  const home = scratch();
  const database = new Kysely({ dialect: sqliteDialect(join(home, "repertoire.db")) });
  await sql`create table migrations (name text primary key, at double precision not null)`.execute(database);
  for (const [name, migration] of Object.entries(format1)) {
    await migration(database, "sqlite");
    await database.insertInto("migrations").values({ name, at: 0 }).execute();
  }
  for (const [table, rows] of Object.entries(format1Rows)) await database.insertInto(table).values(rows).execute();
  await database.destroy();
  await expectUpgraded(library({}, home));
});

it("makes marks of a format 1 backup's routing tests", async () => {
  const parts = [
    { part: "head", migrations: Object.keys(format1) },
    ...Object.entries(format1Rows).map(([table, rows]) => ({ part: "rows", table, rows })),
  ];
  const lines = [{ kind: "repertoire-backup", format: 1 }, ...parts, { part: "end", parts: parts.length }];
  const file = join(scratch({ old: gzipSync(lines.map((line) => `${JSON.stringify(line)}\n`).join("")) }), "old");
  const restored = library();
  await call(restored.workspace, "restore-backup", { file });
  await expectUpgraded(restored);
});

it("refuses to change or remove a mark that has moved since it was seen, unless both say the same", async () => {
  const { workspace, loaded } = library();
  const [ann, bo] = ["ann", "bo"].map((actor) => (name, input) => call({ ...workspace, actor }, name, input));
  const unmarked = { request: STAPLE, seen: "none" };
  const first = await ann("mark", { ...unmarked, skills: ["pdf-merge"] });
  await expect(bo("mark", { ...unmarked, none: true })).rejects.toThrow(/ann marked this request at/);
  expect((await bo("mark", { ...unmarked, skills: ["pdf-merge"] })).state).toBe(first.state);

  const second = await ann("mark", { request: STAPLE, seen: first.state, skills: ["git-bisect"] });
  await expect(bo("unmark", { mark: first.id, seen: first.state })).rejects.toThrow(/ann marked this request at/);
  expect(await loaded(STAPLE)).toEqual(["git-bisect"]);
  await ann("unmark", { mark: STAPLE, seen: second.state });
  await expect(bo("mark", { request: STAPLE, seen: second.state, none: true })).rejects.toThrow(/was removed/);
});
