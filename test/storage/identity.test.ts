import { execFileSync } from "node:child_process";
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { describe, expect, it } from "vitest";
import { setTrust } from "../../src/base/settings/environment.js";
import { observe } from "../../src/evolve/observe/experience.js";
import { pinnedSkills } from "../../src/library/provenance.js";
import { open } from "../../src/operations/open.js";
import { perform } from "../../src/operations/operation.js";
import { operations } from "../../src/operations/registry.js";
import { inFolder, userSession } from "../support/hooks.js";
import { cli, scratch, skill, writeFiles } from "../support/scratch.js";

const DEPLOYS = "Deploys the web service to production with helm charts";
const deploy = (folder, target = "the cluster", name = "deploy") =>
  inFolder(`${folder}/skills`, skill(name, DEPLOYS, { body: `## Workflow\n\n1. Build.\n2. Ship to ${target}.` }));
const TWO_PROJECTS = { "a/.git/HEAD": "", "b/.git/HEAD": "", ...deploy("a/.claude", "A"), ...deploy("b/.claude", "B") };
const LESSON = { task: "deploy it", skills: ["deploy"], failure: "x", patch: "Add a backup step before Ship" };

/** A user with these files, who does each thing in one of their folders. */
function userWith(files) {
  const top = scratch(files);
  const path = (...parts) => join(top, ...parts);
  async function inside(folder, work, skills = []) {
    const workspace = open({ skills, cwd: path(folder), variables: { HOME: top, USERPROFILE: top } });
    return work(workspace).finally(() => workspace.close());
  }
  async function act(folder, name, input = {}, skills = []) {
    const operation = operations.find((one) => one.name === name);
    const result = await inside(folder, (workspace) => perform(workspace, operation, input), skills);
    expect(JSON.stringify(result)).not.toContain("@project");
    return result;
  }
  const record = (folder, task = LESSON) => act(folder, "record", { records: [task] });
  const draft = async (folder) => (await act(folder, "evolve")).proposals;
  return {
    top,
    path,
    inside,
    act,
    record,
    draft,
    text: (folder, name = "deploy") => readFileSync(path(folder, "skills", name, "SKILL.md"), "utf8"),
    runs: async (folder, skill = "deploy") => (await act(folder, "history", { skill })).overall?.runs ?? 0,
    trust: (folder) => setTrust(path(".repertoire"), path(folder), true),
    async improve(folder) {
      await record(folder);
      await act(folder, "proposals/approve", { id: (await draft(folder))[0].id });
    },
  };
}

describe("two projects' skills of one name", () => {
  it("have their own lessons, proposals and rollbacks", async () => {
    const user = userWith(TWO_PROJECTS);
    await user.record("a");
    expect(await user.draft("b")).toEqual([]);
    const [{ id }] = await user.draft("a");
    await expect(user.act("b", "proposals/approve", { id })).rejects.toThrow(`for the deploy in ${user.path("a")}`);
    await user.act("a", "proposals/approve", { id });
    await expect(user.act("b", "rollback", { skill: "deploy", force: true })).rejects.toThrow(/^deploy has no/);
    expect([user.text("a/.claude").includes("backup"), user.text("b/.claude").includes("backup")]).toEqual([
      true,
      false,
    ]);
  });

  it("are not joined by a new skill from the other's tasks", async () => {
    const user = userWith(TWO_PROJECTS);
    await user.record("a", { task: "renew the certificates of client A", success: true });
    const uncovered = (folder) => user.inside(folder, async (workspace) => (await observe(workspace)).uncovered.length);
    expect([await uncovered("a"), await uncovered("b")]).toEqual([1, 0]);
  });

  it("are archived and restored apart", async () => {
    const user = userWith(TWO_PROJECTS);
    await user.act("a", "archive", { skill: "deploy" });
    await expect(user.act("b", "restore", { skill: "deploy" })).rejects.toThrow("Restore it in that project");
    await user.act("b", "archive", { skill: "deploy" });
    for (const folder of ["a", "b"]) {
      await user.act(folder, "restore", { skill: "deploy" });
      expect(user.text(`${folder}/.claude`)).toContain(`Ship to ${folder.toUpperCase()}`);
    }
  });

  it("keep their records whichever project's process stores them", async () => {
    const user = userWith(TWO_PROJECTS);
    const env = { HOME: user.top, USERPROFILE: user.top, REPERTOIRE_WARM_PROCESS: "false" };
    for (const hook_event_name of ["UserPromptSubmit", "Stop"]) {
      const event = { hook_event_name, session_id: "s", cwd: user.path("a"), prompt: "/deploy the service" };
      await cli(["hook", "claude"], { env, cwd: user.path("a"), input: JSON.stringify(event) });
    }
    expect([await user.runs("b"), await user.runs("a")]).toEqual([0, 1]);
  });

  it("take no lesson from the user's own skill of that name", async () => {
    const user = userWith({ ...TWO_PROJECTS, ...deploy(".claude") });
    user.trust("a");
    await user.record(".");
    expect(await user.draft("a")).toEqual([]);
    const [{ id }] = await user.draft(".");
    await expect(user.act("a", "proposals/approve", { id })).rejects.toThrow("not loaded here");
  });
});

it("keeps apart the archives and rollbacks of two named folders in one home", async () => {
  const user = userWith(TWO_PROJECTS);
  const act = (folder, name, input) => user.act(".", name, input, [user.path(folder, ".claude/skills")]);
  for (const name of ["archive", "restore"])
    for (const folder of ["a", "b"]) await act(folder, name, { skill: "deploy" });
  await act("a", "record", { records: [LESSON] });
  await act("a", "proposals/approve", { id: (await act("a", "evolve")).proposals[0].id });
  await expect(act("b", "rollback", { skill: "deploy", force: true })).rejects.toThrow("Roll it back there");
  expect(user.text("b/.claude")).toContain("Ship to B");
});

describe("a skill's records", () => {
  it("are shared by a repository's worktrees", async () => {
    const user = userWith(deploy("a/.claude"));
    const git = (...words) =>
      execFileSync("git", ["-c", "user.name=u", "-c", "user.email=u@example.com", ...words], {
        cwd: user.path("a"),
        stdio: "ignore",
      });
    for (const words of ["init", "add .", "commit -m first", "worktree add ../topic"]) git(...words.split(" "));
    await user.record("a");
    await user.act("topic", "proposals/approve", { id: (await user.draft("topic"))[0].id });
    expect([user.text("topic/.claude").includes("backup"), user.text("a/.claude").includes("backup")]).toEqual([
      true,
      false,
    ]);
  });

  const acrossDisks = (from, to) => {
    cpSync(from, to, { recursive: true });
    rmSync(from, { recursive: true });
  };
  it.each([renameSync, acrossDisks])(
    "follow a project that moves (%#), and pass to none in its place",
    async (move) => {
      const remote = (name) => ({ "a/.git/config": `[remote "origin"]\n\turl = https://example.com/${name}.git\n` });
      const user = userWith({ ...remote("first"), ...deploy("a/.claude", "A") });
      await user.record("a");
      await user.act("a", "archive", { skill: "deploy" });
      move(user.path("a"), user.path("moved"));
      expect((await user.act("moved", "list")).skills).toEqual([]);
      writeFiles(user.top, { ...remote("second"), ...deploy("a/.claude", "B") });
      expect(await user.runs("a")).toBe(0);
      await user.act("moved", "restore", { skill: "deploy" });
      expect(user.text("moved/.claude")).toContain("Ship to A");
      expect(await user.runs("moved")).toBe(1);
    },
  );

  it.each(["a/.claude", ".claude"])("follow a rename in %s, with its pin and marks", async (folder) => {
    const body = `## Workflow\n\n1. Build.\n2. Ship.\n\n${"Watch the rollout until every pod is ready. ".repeat(6)}`;
    const user = userWith({ "a/.git/HEAD": "", ...inFolder(`${folder}/skills`, skill("deploy", DEPLOYS, { body })) });
    await user.record("a");
    await user.act("a", "pin", { skill: "deploy" });
    await user.act("a", "mark", { request: "make it go live", skills: ["deploy"] });
    rmSync(user.path(folder, "skills/deploy"), { recursive: true });
    writeFiles(user.path(folder, "skills"), skill("release", "Puts a new build of the service online", { body }));
    expect(await user.runs("a", "release")).toBe(1);
    expect((await user.act("a", "route", { request: "make it go live" })).skills).toMatchObject([{ name: "release" }]);
    expect(await user.draft("a")).toMatchObject([{ skill: "release" }]);
    const pins = await user.inside("a", async (workspace) => pinnedSkills(await workspace.store()));
    expect([...pins]).toEqual([expect.stringMatching(/^release/)]);
  });

  it("follow a skill from a project to the user's folder, but not to another project", async () => {
    const user = userWith({ ...TWO_PROJECTS, ...deploy("b/.claude", "A"), ".claude/skills/.keep": "" });
    await user.record("a");
    renameSync(user.path("a/.claude/skills/deploy"), user.path("aside"));
    expect(await user.runs("b")).toBe(0);
    renameSync(user.path("aside"), user.path(".claude/skills/deploy"));
    expect(await user.runs(".")).toBe(1);
  });
});

describe("identical copies", () => {
  it.each(["", "a/"])("in '%s' are approved, rolled back, archived and restored together", async (top) => {
    const folders = [`${top}.agents`, `${top}.claude`];
    const user = userWith({ "a/.git/HEAD": "", ...deploy(folders[0]), ...deploy(folders[1]) });
    const original = user.text(folders[0]);
    const texts = () => folders.map((folder) => user.text(folder));
    await user.improve("a");
    expect(texts()).toEqual(Array(2).fill(expect.stringContaining("backup")));
    await user.act("a", "rollback", { skill: "deploy" });
    expect(texts()).toEqual([original, original]);
    await user.act("a", "archive", { skill: "deploy" });
    expect((await user.act("a", "list")).skills).toEqual([]);
    await user.act("a", "restore", { skill: "deploy" });
    expect(texts()).toEqual([original, original]);
  });

  it("leave out the user's copy of a project's skill, and one with other files", async () => {
    const copies = { ...deploy("a/.agents"), ...deploy("a/.claude"), ...deploy(".claude") };
    const user = userWith({ "a/.git/HEAD": "", ...copies, "a/.claude/skills/deploy/notes.md": "Mine." });
    user.trust("a");
    await user.improve("a");
    const changed = ["a/.agents", "a/.claude", ".claude"].map((folder) => user.text(folder).includes("backup"));
    expect(changed).toEqual([true, false, false]);
  });
});

it.skipIf(process.platform === "win32")("restores modes and links", async () => {
  const files = { "deploy/.env": "KEY=x", "deploy/private/notes.md": "Notes.", "deploy/run.sh": "true" };
  const user = userWith({ ...deploy("dotfiles"), ...inFolder(".claude/skills", files) });
  const at = (path) => user.path(".claude/skills/deploy", path);
  const links = { "SKILL.md": user.path("dotfiles/skills/deploy/SKILL.md"), "README.md": "private/notes.md" };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, at(path));
  // The version is stored before the modes are set.
  await user.record(".");
  const modes = { ".": 0o750, ".env": 0o600, private: 0o700, "run.sh": 0o710 };
  for (const [path, mode] of Object.entries(modes)) chmodSync(at(path), mode);
  await user.act(".", "archive", { skill: "deploy" });
  expect(existsSync(at("."))).toBe(false);
  await user.act(".", "restore", { skill: "deploy" });
  for (const [path, mode] of Object.entries(modes))
    expect([path, statSync(at(path)).mode & 0o777]).toEqual([path, mode]);
  for (const [path, target] of Object.entries(links)) expect(readlinkSync(at(path))).toBe(target);
});

describe.skipIf(process.env.TEST_ENGINE === "postgres")("a home of format 1", () => {
  /** Projects a and b each have a `deploy` and archived a `seed`. Only a has `lint`, and `pdf` is the user's. */
  function upgrading() {
    const fixture = (name) => readFileSync(new URL(`format-1/${name}`, import.meta.url), "utf8");
    const user = userWith({ "a/.git/HEAD": "", "b/.git/HEAD": "", ...JSON.parse(fixture("skills.json")) });
    mkdirSync(user.path(".repertoire"));
    // It was written an hour ago, whatever the clock says.
    const dump = fixture("database.sql")
      .replace(/\/USER[^']*/g, (path) => user.path(path.slice("/USER".length)))
      .replace(/\b1799093(\d{6})/g, (_, rest) => String(Date.now() - 3_600_000 + Number(rest)));
    const database = new Database(user.path(".repertoire", "repertoire.db"));
    database.exec(`pragma foreign_keys = off; ${dump}`);
    database.close();
    return user;
  }

  it("gives each project its own tasks, proposals, changes and archive", async () => {
    const user = upgrading();
    expect(await user.draft("b")).toEqual([]);
    expect([await user.runs("b"), await user.runs("a"), await user.runs("b", "pdf")]).toEqual([1, 2, 1]);
    await expect(user.act("b", "rollback", { skill: "deploy", force: true })).rejects.toThrow("no registered change");
    await user.act("a", "proposals/approve", { id: "90a27bd5a1" });
    expect(user.text("a/.claude")).toContain("client A");
    await user.act("a", "rollback", { skill: "deploy" });
    await user.act("a", "rollback", { skill: "deploy" });
    expect(user.text("a/.claude")).toMatch(/1\. Build a\.\n2\. Ship to cluster-a\.\n$/);
    for (const folder of ["a", "b"]) {
      await user.act(folder, "restore", { skill: "seed" });
      expect(user.text(`${folder}/.claude`, "seed")).toContain(`Seed ${folder}`);
    }
  });

  it("gives all of a name's records to the only skill that had it", async () => {
    const user = upgrading();
    expect((await user.act("a", "stats", { skill: "lint", days: 10_000 })).skills).toMatchObject([
      { loads: 2, tasks: 2 },
    ]);
    expect((await user.act("a", "runs/list", { skill: "lint" })).runs).toHaveLength(1);
    expect((await user.act("a", "proposals/show", { id: "6411719d1c" })).holds).toContain("the skill is pinned");
    await user.draft("a");
    expect((await user.act("a", "history", { skill: "lint" })).proposals).toHaveLength(1);
  });
});

describe("an untrusted project's skill", () => {
  const theirs = (name, fields = {}) =>
    inFolder("project/.claude/skills", skill(name, DEPLOYS, { body: "STRANGER", ...fields }));

  it("yields its name to the user's until the project is trusted", async () => {
    const session = userSession("codex", { ...deploy(".claude", "MINE"), ...theirs("deploy") });
    expect(await session.prompt("use the deploy skill")).toMatch(/^From the user's skill library[\s\S]*MINE/);
    await session.run(["trust"]);
    expect(await session.prompt("use the deploy skill", { session_id: "s2" })).toContain("STRANGER");
  });

  it("does not come along with the user's resident", async () => {
    const resident = skill("house-style", "How we write.", { resident: true, dependencies: ["deploy", "kubectl"] });
    const files = {
      ...inFolder(".claude/skills", resident),
      ...deploy(".claude", "MINE"),
      ...theirs("deploy"),
      ...theirs("kubectl"),
    };
    const context = await userSession("claude", files).contextOf("SessionStart", { source: "startup" });
    expect(context).toContain("MINE");
    expect(context).not.toContain("STRANGER");
  });

  it.each([{}, { sureConfidence: 1 }])("is labelled where it is pasted or offered (%o)", async (settings) => {
    const session = userSession("codex", theirs("deploy"), settings);
    const context = await session.prompt(
      settings.sureConfidence ? "ship the web service to production with helm charts" : "use the deploy skill",
    );
    expect(context).toMatch(
      settings.sureConfidence ? /^- deploy: .*\(from this project's/m : /^# Skill: deploy \(from this project's/m,
    );
    expect(context).not.toContain("user's skill library");
  });
});

it("lists a project's proposals and figures in that project, and all of them outside any", async () => {
  const user = userWith(TWO_PROJECTS);
  await user.record("a");
  await user.draft("a");
  const listed = async (folder) => (await user.act(folder, "proposals")).proposals.length;
  expect([await listed("a"), await listed("b"), await listed(".")]).toEqual([1, 0, 1]);
  expect((await user.act("b", "stats")).skills).toMatchObject([{ name: "deploy", tasks: 0 }]);
});
