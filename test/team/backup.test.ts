import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { call, makeHistory } from "../support/history.js";
import { scratch, skill, workspaceOn } from "../support/scratch.js";
import { libraryWith, rowsOf, teamSkills, treeOf } from "../support/team.js";

async function backedUp() {
  const root = scratch(teamSkills);
  const source = workspaceOn(root);
  const run = await makeHistory(source);
  const { file } = await call(source, "backup", { file: join(scratch(), "library.backup") });
  return { root, source, run, file };
}

it("carries every row and skill to a new home, where work goes on", async () => {
  const { root, source, run, file } = await backedUp();
  expect(statSync(file).mode & 0o077).toBe(0);
  await expect(call(source, "backup", { file })).rejects.toThrow(/exists/);
  const folder = join(scratch(), "skills");
  const target = workspaceOn(folder);
  expect(await call(target, "restore-backup", { file })).toMatchObject({ skills: 2, rows: { tasks: 700 } });
  expect(await rowsOf(target)).toEqual(await rowsOf(source));
  expect(treeOf(folder)).toEqual(treeOf(root));

  await call(target, "runs/finish", { id: run, success: true });
  await call(target, "rollback", { skill: "invoices" });
  await call(target, "restore", { skill: "git-bisect" });
  expect(treeOf(folder)).toEqual(treeOf(scratch(teamSkills)));
});

it("refuses a damaged file, a newer one, a used database and a differing skill, and changes nothing", async () => {
  const { source, file } = await backedUp();
  const bytes = readFileSync(file);
  const text = gunzipSync(bytes).toString();
  const flipped = Buffer.from(bytes).map((byte, index) => (index === bytes.length >> 1 ? byte ^ 1 : byte));
  const damages = [
    [bytes.subarray(0, -4), /damaged/],
    [bytes.subarray(0, bytes.length >> 1), /damaged/],
    [flipped, /damaged/],
    ["", /damaged|incomplete/],
    ["Dear diary", /not a backup/],
    [gzipSync(text.replace(/.*\n$/, "")), /incomplete/],
    [gzipSync(text.replace('"format":1', '"format":2')), /newer release/],
    [gzipSync(text.replace('"migrations":[', '"migrations":["later",')), /newer release/],
  ];
  const folder = scratch(skill("会议纪要", "我自己的写法。"));
  const target = workspaceOn(folder);
  const before = [await rowsOf(target), treeOf(folder), await rowsOf(source)];
  for (const [content, message] of damages) {
    writeFileSync(`${file}.bad`, content);
    await expect(call(target, "restore-backup", { file: `${file}.bad` })).rejects.toThrow(message);
  }
  await expect(call(target, "restore-backup", { file })).rejects.toThrow(/differs/);
  await expect(call(source, "restore-backup", { file })).rejects.toThrow(/not empty/);
  expect([await rowsOf(target), treeOf(folder), await rowsOf(source)]).toEqual(before);
});

it("keeps the history of a project's skill that is restored elsewhere", async () => {
  const [text] = Object.values(skill("deploy", "Deploy the service."));
  const cwd = scratch({ ".git/HEAD": "", ".claude/skills/deploy/SKILL.md": text });
  const [file, skills] = [join(scratch(), "backup"), scratch()];
  const project = await libraryWith({}, { cwd });
  await project.record({ task: "ship it", skills: ["deploy"], success: true });
  await project.backup(file);
  const restored = await libraryWith({}, { skills: [skills] });
  await restored.restoreBackup(file);
  expect(Object.keys(treeOf(skills))).toEqual([join("deploy", "SKILL.md")]);
  expect((await restored.history("deploy")).overall.successes).toBe(1);
});
