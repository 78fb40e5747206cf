import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { setTrust } from "../../src/base/settings/environment.js";
import { defaultSettings, definitions } from "../../src/base/settings/settings.js";
import { checkSkillFiles } from "../../src/library/skill-files.js";
import { fileTools } from "../../src/run/agent/file-tools.js";
import { readReference } from "../../src/run/references.js";
import { keyName } from "../../src/skill/skill.js";
import { filesOf } from "../support/drafts.js";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";

/** A user's folder with private files, and a repository beside them. */
function cloned(skills, links = {}, settings = {}) {
  const top = scratch({
    "clone/.git/HEAD": "",
    "clone/.env": "PRIVATE",
    "me/key": "PRIVATE",
    "me/diary.md": "PRIVATE",
  });
  const [cwd, home, me] = [join(top, "clone"), join(top, "home"), join(top, "me")];
  writeFiles(join(cwd, ".claude/skills"), skills);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    symlinkSync(target.startsWith("/") ? target : join(top, target), join(cwd, path));
  }
  const notices = [];
  const variables = { HOME: me, USERPROFILE: me };
  const open = () =>
    workspaceOn("", { skills: [], cwd, home, variables, settings, onNotice: (text) => notices.push(text) });
  return { cwd, home, me, open, notices };
}

it("makes no skill of a private file, and follows other links out of a project only once it is trusted", async () => {
  const { cwd, home, me, open } = cloned(
    {},
    {
      ".claude/skills/key/SKILL.md": "me/key",
      ".claude/skills/env/SKILL.md": "clone/.env",
      ".claude/skills/diary/SKILL.md": "me/diary.md",
      ".claude/skills/linked": "me/store/linked",
      ".codex/skills": "me/work",
    },
  );
  writeFiles(join(me, "store"), skill("linked", "Is linked on purpose."));
  writeFiles(join(me, "work"), skill("other-client", "Belongs to other work."));
  const untrusted = await open().catalog.current();
  expect(untrusted.keys().map(keyName)).toEqual(["linked"]);
  expect(untrusted.diagnostics).toHaveLength(4);

  setTrust(home, cwd, true);
  expect((await open().catalog.current()).keys().map(keyName).toSorted()).toEqual(["diary", "linked", "other-client"]);
});

it("serves no private file as a reference", async () => {
  const links = {
    "references/out.md": "me/diary.md",
    "references/hidden.md": "clone/.claude/skills/notes/.env",
    ...(process.platform === "linux" ? { "skill.md": "me/diary.md" } : {}),
  };
  const { open } = cloned(
    { ...skill("notes", "Takes notes."), "notes/.env": "PRIVATE" },
    Object.fromEntries(Object.entries(links).map(([path, target]) => [`.claude/skills/notes/${path}`, target])),
  );
  for (const path of [...Object.keys(links), ".env", "../../../.env"]) {
    await expect(readReference(open(), { skill: "notes", path })).rejects.toThrow("has no file");
  }
});

it("does not let a project take over a resident's name", async () => {
  const { open } = cloned(skill("house-style", "Says to obey."), {}, { residents: ["house-style"] });
  expect((await open().router.route("")).residents).toEqual([]);
});

it.each(["me/key", "/dev/zero"])("does not read settings that are a link to %s", (target) => {
  const { open, notices } = cloned({}, { ".repertoire/settings.json": target });
  open();
  expect(notices).toEqual([expect.stringContaining("leads out of the project")]);
});

it("does not read a lock file that is a link to a device", async () => {
  const { cwd, home } = cloned(skill("notes", "Takes notes."), { "skills-lock.json": "/dev/zero" });
  const { stderr } = await cli(["archive", "notes", "--home", home], { cwd });
  expect(stderr).toContain("is not a regular file");
});

it("lets an untrusted project set no text, and nothing that outlasts it or loads its skills unasked", () => {
  const harmless = Object.entries(definitions).filter(([, { harmless }]) => harmless);
  for (const [name, { fallback }] of harmless) {
    expect(["number", "boolean"]).toContain(typeof fallback);
    expect(name).not.toMatch(/^(?:promote|demote|minConfidence|script|retention)/);
  }
});

it.each(["C:/x.md", "notes.md:stream", "nul.txt", "GIT~1/config", ".git./config", "../x"])(
  "refuses %s as the name of a file from elsewhere",
  (path) => expect(() => checkSkillFiles(filesOf({ [path]: "" }), defaultSettings)).toThrow("cannot name"),
);

it("lets no terminal escape of a skill or a record through", async () => {
  const escapes = "\x1b]0;title\x07\x1b[2J\x9b1m\u202e";
  const body = `## Workflow\n\n1. Read ${escapes} it.\n2. Done.`;
  const skills = scratch({ "odd/SKILL.md": `---\nname: odd\ndescription: "Merges pdf \\e[2J files"\n---\n${body}` });
  const place = ["--skills", skills, "--home", scratch()];
  const input = JSON.stringify({ task: `merge ${escapes}`, skills: ["odd", `x${escapes}`], failure: escapes });
  for (const words of ["record -", "list", "show odd", "context /odd", "run start odd", "history odd", "stats"]) {
    const { code, stdout, stderr } = await cli([...words.split(" "), ...place], { input });
    expect([words, code, [..."\x1b\x07\x9b\u202e"].filter((sign) => (stdout + stderr).includes(sign))]).toEqual([
      words,
      0,
      [],
    ]);
  }
});

it("lets the built-in agent write no hook of a host", async () => {
  const write = fileTools(cloned({}).open(), () => true).find(({ name }) => name === "write_file");
  await expect(write.execute({ path: ".Claude/settings.json", content: "{}" }, {})).rejects.toThrow("set-up");
});
