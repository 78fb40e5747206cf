import { existsSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { filesOf } from "../../../test/support/drafts.js";
import { scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { DAY_MS } from "../../base/time.js";
import { changeSkill } from "../../library/changes.js";
import { setPinned } from "../../library/provenance.js";
import { readSkillFiles } from "../../library/skill-files.js";
import { storeFiles } from "../../library/versions.js";
import { archiveByName, listArchive, makeRoom, restoreSkill } from "./archive.js";
import { cleanUp } from "./cleanup.js";

const plain = (name, fields) => skill(name, `All about ${name}.`, fields);
const names = async (workspace) =>
  (await workspace.catalog.current())
    .all()
    .map(({ name }) => name)
    .sort();
const runs = (name, count, rest = {}) =>
  Array.from({ length: count }, () => ({
    task: "Do it",
    source: "record",
    skills: [{ skill: name }],
    outcome: "success",
    ...rest,
  }));

async function makeByMachine(workspace, name, fields) {
  const to = await storeFiles(
    await workspace.store(),
    name,
    filesOf({ "SKILL.md": Object.values(plain(name, fields))[0] }),
  );
  const folder = join(workspace.settings.skills[0], name);
  await changeSkill(workspace, {
    kind: "register",
    skill: name,
    folder,
    from: null,
    to,
    machineMade: true,
    reason: "New.",
  });
}

describe("cleanup", () => {
  const listed = async (workspace, options) =>
    (await cleanUp(workspace, options)).skills.map(({ name }) => name).sort();

  it("needs twenty requests in a row, routed or recorded", async () => {
    const workspace = workspaceOn(scratch({ ...plain("busy"), ...plain("idle") }), {
      settings: { cleanupIdleDays: 0 },
    });
    await workspace.record([...runs("idle", 1), ...runs("busy", 19)]);
    expect(await listed(workspace)).toEqual([]);
    workspace.noteRequest({ request: "x", loaded: [], candidates: [], source: "route" });
    expect(await listed(workspace)).toEqual(["idle"]);
  });

  it("needs the idle days too, and counts none before the first record", async () => {
    const root = scratch({ ...plain("busy"), ...plain("old"), ...plain("fresh"), ...plain("lately") });
    utimesSync(join(root, "old/SKILL.md"), 0, 0);
    const workspace = workspaceOn(root);
    await workspace.record(runs("busy", 25));
    expect(await listed(workspace)).toEqual([]);
    await workspace.record([
      ...runs("busy", 1, { at: Date.now() - 15 * DAY_MS }),
      ...runs("lately", 1, { at: Date.now() - 13 * DAY_MS }),
    ]);
    expect(await listed(workspace)).toEqual(["old"]);
  });

  it("spares what is in use in any way, and archives only machine-made skills", async () => {
    const files = {
      ...plain("busy", { dependencies: ["helper"] }),
      ...plain("helper"),
      ...plain("mine", { dependencies: ["part"] }),
    };
    const root = scratch({ ...files, ...plain("always", { resident: true }) });
    const workspace = workspaceOn(root, { settings: { cleanupIdleDays: 0 } });
    for (const name of ["made", "kept", "part"]) await makeByMachine(workspace, name);
    await setPinned(await workspace.store(), "kept", true);
    await workspace.record(runs("busy", 20));
    expect(await listed(workspace, { archive: true })).toEqual(["made", "mine", "part"]);
    expect((await listArchive(workspace)).map(({ name }) => name)).toEqual(["made"]);
  });
});

describe("the cap", () => {
  it("evicts the weakest machine-made skill, never the newcomer or a protected one", async () => {
    const workspace = workspaceOn(scratch(plain("mine")), { settings: { cap: 4 } });
    for (const name of ["good", "bad", "pinned", "unlucky"]) await makeByMachine(workspace, name);
    await setPinned(await workspace.store(), "pinned", true);
    const failing = (name, count, failure = "Wrong") => runs(name, count, { outcome: "failure", failure });
    await workspace.record([
      ...runs("good", 5),
      ...failing("bad", 6),
      ...failing("pinned", 9),
      ...failing("mine", 9),
      ...failing("unlucky", 9, "Timed out"),
    ]);
    expect(await makeRoom(workspace, "unlucky")).toEqual([]);
    await makeByMachine(workspace, "new");
    expect(await makeRoom(workspace, "new")).toMatchObject([{ name: "bad" }]);
    expect(await names(workspace)).toEqual(["good", "mine", "new", "pinned", "unlucky"]);
  });

  it("can count every skill", async () => {
    const workspace = workspaceOn(scratch(plain("mine")), { settings: { cap: 1, capAll: true } });
    for (const name of ["older", "new"]) await makeByMachine(workspace, name);
    await makeRoom(workspace, "new");
    expect(await names(workspace)).toEqual(["mine", "new"]);
  });
});

describe("the archive", () => {
  it("gives back every byte", async () => {
    const root = scratch({ ...plain("My_Skill"), "My_Skill/assets/a.bin": Buffer.from([0, 255, 13]) });
    const workspace = workspaceOn(root);
    const folder = join(root, "My_Skill");
    const before = readSkillFiles(folder, workspace.settings);
    await archiveByName(workspace, "my-skill");
    expect(existsSync(folder)).toBe(false);
    await restoreSkill(workspace, "my_skill");
    expect(readSkillFiles(folder, workspace.settings)).toEqual(before);
    await expect(restoreSkill(workspace, "my-skill")).rejects.toThrow(/No skill named/);
  });

  it("refuses a skill that another needs", async () => {
    const root = scratch({ ...plain("top", { dependencies: ["base"] }), ...plain("base") });
    await expect(archiveByName(workspaceOn(root), "base")).rejects.toThrow(/needed by top/);
    expect(statSync(join(root, "base")).isDirectory()).toBe(true);
  });
});
