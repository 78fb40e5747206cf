import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, chmodSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { english } from "../../src/base/messages/message.js";
import { findChanges } from "../../src/library/change-log.js";
import { invoices, skillText } from "../support/drafts.js";
import { command, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";
import { serverOn } from "../support/serve.js";
import { libraryWith, proposeLine, teamSkills, treeOf } from "../support/team.js";

async function team() {
  const root = scratch();
  const workspace = workspaceOn(root);
  const server = await serverOn(workspace);
  const as = async (role) => {
    const { token } = (await server.call("/api/tokens/create", { name: `the-${role}`, role })).json;
    return (await libraryWith({ teamServer: server.url, teamToken: token })).team;
  };
  return { root, workspace, server, as, admin: await as("admin") };
}

const resultsOf = ({ skills }) => Object.fromEntries(skills.map(({ skill, result }) => [skill, result]));

it("takes skills in and gives them back byte for byte, in an administrator's name", async () => {
  const { workspace, admin, as } = await team();
  const [source, copy] = [scratch(teamSkills), join(scratch(), "new")];
  chmodSync(join(source, "invoices/scripts/total.sh"), 0o755);
  const agent = await as("agent");
  await expect(agent.push(source)).rejects.toThrow(/admin role/);
  expect(Object.values(resultsOf(await admin.push(source)))).toEqual(["added", "added", "added"]);
  expect(Object.values(resultsOf(await admin.push(source)))).toEqual(["unchanged", "unchanged", "unchanged"]);
  expect((await findChanges(await workspace.store())).map(({ actor }) => actor)).toEqual(Array(3).fill("the-admin"));
  expect((await admin.status()).skills).toBe(3);
  await agent.pull(copy);
  expect(treeOf(copy)).toEqual(treeOf(source));
});

it("loses neither a version that evolved nor an edit in the folder", async () => {
  const { root, workspace, server, admin } = await team();
  const [source, copy] = [scratch(teamSkills), scratch()];
  await admin.push(source);
  await admin.pull(copy);
  await server.call("/api/proposals/approve", { id: await proposeLine(workspace, "3. Convert the currency.") });
  await server.call("/api/archive", { skill: "git-bisect" });
  expect(resultsOf(await admin.push(source))).toMatchObject({ invoices: "behind", "git-bisect": "behind" });

  appendFileSync(join(source, "invoices/SKILL.md"), "Be brief.\n");
  expect(resultsOf(await admin.push(source)).invoices).toBe("refused");
  expect(resultsOf(await admin.pull(source)).invoices).toBe("refused");
  expect(skillText(source)).toContain("Be brief");

  expect(resultsOf(await admin.pull(copy))).toMatchObject({ invoices: "updated", "git-bisect": "removed" });
  appendFileSync(join(copy, "invoices/SKILL.md"), "Be exact.\n");
  expect(resultsOf(await admin.push(copy)).invoices).toBe("updated");
  expect(skillText(root)).toMatch(/currency.\nBe exact/);
  await server.call("/api/rollback", { skill: "invoices" });
  expect(skillText(root)).toMatch(/currency.\n$/);
  expect(resultsOf(await admin.push(source, { force: true })).invoices).toBe("updated");
  expect(skillText(root)).toContain("Be brief");
});

it("leaves out keys and what git ignores, names the commit, and reports a broken skill", async () => {
  const { root, workspace, admin } = await team();
  const checkout = scratch({
    ".claude/skills/invoices/SKILL.md": invoices["invoices/SKILL.md"],
    ".claude/skills/invoices/.env": "KEY=1",
    ".claude/skills/invoices/notes.local": "mine",
    ".gitignore": "*.local\n",
    "broken/SKILL.md": Buffer.from([0xff, 0xfe, 0x2d, 0]),
    ...skill("plants", "Water the plants on the balcony."),
  });
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@t", ...words], { cwd: checkout });
  git("init", "-q");
  git("commit", "-qm", "start", "--allow-empty");
  expect(Object.values(resultsOf(await admin.push(checkout))).sort()).toEqual(["added", "added", "refused"]);
  expect([".env", "notes.local"].filter((name) => existsSync(join(root, "invoices", name)))).toEqual([]);
  expect(english((await findChanges(await workspace.store()))[0].reason)).toMatch(/from commit [\da-f]{7}/);
});

it("refuses files that a skill's folder cannot hold", async () => {
  const { root, server } = await team();
  const file = (path, text = "x") => ({ path, content: Buffer.from(text).toString("base64") });
  const paths = ["../out", "/top", "a//b", "a\\b", ".git/config", "skill.md", "SKILL.md/inner", "a\u0000b"];
  const skills = paths.map((path) => ({
    name: "a",
    files: [file("SKILL.md", invoices["invoices/SKILL.md"]), file(path)],
  }));
  skills.push({ name: "empty", files: [] });
  const { json } = await server.call("/api/team/receive", { skills });
  expect(json.skills.map(({ result }) => result)).toEqual(skills.map(() => "refused"));
  expect(treeOf(root)).toEqual({});

  const climber = { name: "../up", files: [file("SKILL.md", "---\nname: ../up\ndescription: Goes up.\n---\nUp.")] };
  await server.call("/api/team/receive", { skills: [climber] });
  expect(Object.keys(treeOf(root))).toEqual([expect.stringMatching(/^-up-\w+.SKILL.md$/)]);
});

it("keeps a candidate that is not served from an agent", async () => {
  const { workspace, server, admin } = await team();
  await admin.push(scratch(teamSkills));
  const id = await proposeLine(workspace, "3. Convert the currency.");
  const { candidate } = (await server.call("/api/proposals", {})).json.proposals.find((each) => each.id === id);
  expect((await (await server.as("agent"))("/api/team/files", { versions: [candidate] })).status).toBe(409);
});

it("keeps a server's hidden files on the server, through a probation and a push", async () => {
  const { root, workspace, server, admin } = await team();
  writeFiles(root, { ...invoices, "invoices/.env": "KEY=1", "invoices/keys/.netrc": "password 1" });
  const id = await proposeLine(workspace, "3. Convert the currency.");
  await server.call("/api/proposals/approve", { id, probation: true });
  const { skills, probations } = (await server.call("/api/team/skills", {})).json;
  const ask = (...versions) => server.call("/api/team/files", { versions });
  const { contents } = (await ask(skills[0].version, probations[0].version)).json;
  expect(contents.flat().map(({ path }) => path)).toEqual(["SKILL.md", "SKILL.md"]);
  for (const version of [probations[0].parent, probations[0].candidate]) expect((await ask(version)).status).toBe(409);

  const copy = scratch();
  await admin.pull(copy);
  expect(resultsOf(await admin.push(copy))).toEqual({ invoices: "unchanged" });
  appendFileSync(join(copy, "invoices/SKILL.md"), "Be brief.\n");
  expect(resultsOf(await admin.push(copy))).toEqual({ invoices: "updated" });
  expect(existsSync(join(root, "invoices/.env"))).toBe(true);
});

it.skipIf(process.platform === "win32").each([
  ["any process", "", [null, "SIGTERM"]],
  // The system would ignore the signal, so the command must end itself.
  ["a container's first process", 'Object.defineProperty(process, "pid", { value: 1 });', [143, null]],
])("ends on SIGTERM during a push, as %s", async (_what, preload, ending) => {
  const silent = createServer().listen(0, "127.0.0.1");
  await once(silent, "listening");
  onTestFinished(() => void silent.close().closeAllConnections());
  const home = scratch({ "preload.cjs": preload });
  const server = `http://127.0.0.1:${silent.address().port}`;
  const env = { HOME: home, REPERTOIRE_TEAM_SERVER: server, REPERTOIRE_TEAM_TOKEN: "any" };
  const words = ["--require", join(home, "preload.cjs"), command, "team", "push", scratch(teamSkills)];
  const push = spawn(process.execPath, words, { env, cwd: home });
  await once(silent, "request");
  push.kill("SIGTERM");
  expect(await once(push, "exit")).toEqual(ending);
});
