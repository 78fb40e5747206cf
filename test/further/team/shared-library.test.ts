import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { expect, it } from "vitest";
import { readNotebook } from "../../../src/load/feedback/notes.js";
import { call, makeHistory } from "../../support/history.js";
import { query } from "../../support/postgres.js";
import { cli, scratch, workspaceOn } from "../../support/scratch.js";
import { serverOn } from "../../support/serve.js";
import { spellings } from "../../support/spellings.js";
import { INVOICE_REQUEST, proposeLine, rowsOf, teamSkills, treeOf } from "../../support/team.js";
import { soon, usePostgres } from "./cluster.js";

const team = usePostgres();

async function twoServers(settings) {
  const cluster = await team(settings);
  const members = [cluster.member(), cluster.member()];
  await call(members[0], "team/push", { folder: scratch(teamSkills) });
  const [one, two] = await Promise.all(members.map((member) => serverOn(member)));
  return { ...cluster, members, one, two };
}

const textOn = async (server) => (await server.call("/api/context", { request: INVOICE_REQUEST })).json.text;

it("serves on one server what was decided on the other, and names who decided", async () => {
  const { url, members, one, two } = await twoServers();
  const [onOne, onTwo] = [await one.as("reviewer", "first"), await two.as("reviewer", "second")];
  const id = await proposeLine(members[0], "3. Convert the currency.");
  await onOne("/api/proposals/approve", { id, probation: true });
  await soon(async () => expect(await textOn(two)).toContain("Convert"));
  await soon(async () => expect(await textOn(two)).not.toContain("Convert"));

  await onOne("/api/proposals/approve", { id });
  await soon(async () =>
    expect(JSON.stringify((await two.call("/api/show", { skill: "invoices" })).json)).toContain("Convert"),
  );
  expect((await onTwo("/api/rollback", { skill: "invoices" })).status).toBe(200);
  expect((await onOne("/api/archive", { skill: "invoices" })).status).toBe(200);
  await soon(async () => expect(await textOn(two)).not.toContain("ledger"));
  expect((await onTwo("/api/restore", { skill: "invoices" })).status).toBe(200);
  await soon(async () => expect(await textOn(one)).toMatch(/ledger row.(?!\n3)/));
  const changes = await query(url, "select kind, actor from changes where skill = 'invoices' order by seq offset 1");
  expect(changes.map(Object.values).join(" ")).toBe("register,first rollback,second archive,first restore,second");
});

it("obeys on both servers a mark that was made on one", async () => {
  const { one, two } = await twoServers();
  const request = "staple the handouts together";
  const loadedOn = async (server) => (await server.call("/api/route", { request })).json.skills.map(({ name }) => name);
  expect((await (await one.as("agent", "bot"))("/api/mark", { request, none: true })).status).toBe(403);
  await one.call("/api/mark", { request, skills: ["invoices"] });
  expect(await loadedOn(one)).toEqual(["invoices"]);
  await soon(async () => expect(await loadedOn(two)).toEqual(["invoices"]));
  await two.call("/api/unmark", { mark: request });
  await soon(async () => expect(await loadedOn(one)).toEqual([]));
});

it("registers one of two rival versions that are approved at once", async () => {
  const { url, members, one, two } = await twoServers();
  for (let round = 0; round < 5; round++) {
    await Promise.all(members.map((member) => call(member, "team/sync")));
    const ids = [await proposeLine(members[0], `Left ${round}.`), await proposeLine(members[1], `Right ${round}.`)];
    const answers = await Promise.all(
      [one, two].map(({ call }, side) => call("/api/proposals/approve", { id: ids[side] })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  }
  expect(await query(url, "select 1 from changes where proposal is not null")).toHaveLength(5);
});

it("carries a run from one server to the other, and counts a step and a record once", async () => {
  const { url, one, two } = await twoServers();
  const both = (path, ...bodies) => Promise.all([one, two].map(({ call }, side) => call(path, bodies.at(-side))));
  const { id } = (await one.call("/api/runs/start", { skill: "invoices" })).json;
  await both("/api/runs/advance", { id, step: 1, note: "Read it." });
  expect((await two.call("/api/runs/show", { id })).json.current_progress.step).toBe(2);

  const records = Array.from({ length: 1_500 }, (_, n) => ({ id: `r${n}`, task: "Book it", skills: ["invoices"] }));
  for (let round = 0; round < 3; round++) {
    const answers = await both("/api/record", { records }, { records: records.toReversed() });
    expect(answers.map(({ status }) => status)).toEqual([200, 200]);
  }
  expect(await query(url, "select count(*)::int from task_skills")).toEqual([{ count: 1_500 }]);
});

it("ranks on one server by feedback given to the other, and forgets it there too", async () => {
  const { url, members, one, two } = await twoServers();
  const noted = () => readNotebook(members[1].home)?.notes.map(({ text }) => text) ?? [];
  const best = async () =>
    (await two.call("/api/route", { request: INVOICE_REQUEST, explain: true })).json.candidates[0];
  expect((await best()).why.channels).not.toHaveProperty("feedback");

  // This task takes a lower number than the next, and commits later.
  const slow = new pg.Client(url);
  await slow.connect();
  await slow.query(`begin; insert into tasks (id, at, task, skills, actions, outcome, outcome_inferred, environmental, source)
    values ('slow', ${Date.now()}, 'Bisect slowly', '[{"skill":"git-bisect"}]', '[]', 'success', 0, 0, 'record')`);
  await one.call("/api/record", { records: [{ task: INVOICE_REQUEST, skills: ["invoices"], failure: "Wrong." }] });
  await soon(async () => expect((await best()).why.channels.feedback).toBeLessThan(0));
  expect(noted()).toEqual([INVOICE_REQUEST]);
  await sleep(1_000);
  await slow.query("commit");
  await slow.end();
  await soon(() => expect(noted()).toContain("Bisect slowly"));

  await one.call("/api/forget", { matching: "slowly" });
  await soon(() => expect(noted().filter(Boolean)).toEqual([INVOICE_REQUEST]));
});

it("mends a mirror that was edited, and routes from it while the database is away", async () => {
  const { postgres, member, newHome } = await team();
  await call(member(), "team/push", { folder: scratch(teamSkills) });
  const home = newHome();
  const run = (...words) => cli([...words, "--home", home, "--json"]);
  await run("list");
  const mirror = join(home, "team", "shared", "skills");
  appendFileSync(join(mirror, "invoices", "SKILL.md"), "A stray edit.");
  rmSync(join(mirror, "git-bisect"), { recursive: true });
  await run("team", "sync");
  expect(treeOf(mirror)).toEqual(treeOf(scratch(teamSkills)));
  expect((await run("new", "another")).stderr).toContain("team push");

  postgres.crash();
  const routed = await run("route", INVOICE_REQUEST);
  postgres.start();
  expect(routed.json().skills[0].name).toBe("invoices");
  expect(routed.stderr).toContain("as they last were");
});

it("moves everything from SQLite to PostgreSQL and back", async () => {
  const [root, files, back] = [scratch(teamSkills), scratch(), scratch()];
  const [first, shared, last] = [workspaceOn(root), (await team()).member(), workspaceOn(back)];
  const run = await makeHistory(first);
  await call(first, "backup", { file: join(files, "there") });
  await call(shared, "restore-backup", { file: join(files, "there") });
  expect(await rowsOf(shared)).toEqual(await rowsOf(first));
  await call(shared, "team/pull", { folder: join(files, "pulled") });
  expect(treeOf(join(files, "pulled"))).toEqual(treeOf(root));
  await expect(call(shared, "restore-backup", { file: join(files, "there") })).rejects.toThrow(/not empty/);

  await call(shared, "runs/finish", { id: run, success: true });
  await call(shared, "rollback", { skill: "invoices" });
  await call(shared, "backup", { file: join(files, "back") });
  await call(last, "restore-backup", { file: join(files, "back") });
  expect(await rowsOf(last)).toEqual(await rowsOf(shared));
  await call(last, "restore", { skill: "git-bisect" });
  expect(treeOf(back)).toEqual(treeOf(scratch(teamSkills)));
});

it("forgets a text in any case", async () => {
  const { url, one } = await twoServers();
  const records = [...spellings.map(([, task]) => task), "emile a-b c"].map((task) => ({ task }));
  await one.call("/api/record", { records });
  for (const [matching] of spellings) await one.call("/api/forget", { matching });
  expect(await query(url, "select task from tasks where task != ''")).toEqual([{ task: "emile a-b c" }]);
});
