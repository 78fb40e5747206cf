import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, it } from "vitest";
import { scratch, skill, workspaceOn, writeFiles } from "../../test/support/scratch.js";
import { resolveEnvironment, setTrust } from "../base/settings/environment.js";
import { discoverRoots, ownSkillsFolder } from "./discover-roots.js";
import { forbidsImplicitUse } from "./skill-policy.js";

const folders = (...paths) => Object.fromEntries(paths.map((path) => [`${path}/.keep`, ""]));

function discover(top, { cwd = "repo", ...variables } = {}) {
  const found = discoverRoots(
    resolveEnvironment({ cwd: join(top, cwd), variables: { HOME: top, USERPROFILE: top, ...variables } }),
  );
  const roots = found.roots.filter(({ path }) => path.startsWith(top));
  return { ...found, roots, paths: roots.map(({ path }) => relative(top, path).replaceAll("\\", "/")) };
}

it("finds every host's folders, nearest first, and stops at the top of the repository", () => {
  const expected = [
    "work/repo/app/.claude",
    ...[".agents", ".claude", ".codex", ".gemini", ".cursor", ".opencode", ".github"].map(
      (name) => `work/repo/${name}`,
    ),
    ...[".agents", "elsewhere", ".codex", ".gemini", ".cursor", ".config/opencode", ".copilot"],
  ].map((folder) => `${folder}/skills`);
  const top = scratch(folders(...expected, "work/repo/.git", "work/.claude/skills"));
  const paths = () => discover(top, { cwd: "work/repo/app", CLAUDE_CONFIG_DIR: join(top, "elsewhere") }).paths;
  expect(paths()).toEqual([...expected.slice(8), ...expected.slice(0, 8)]);
  setTrust(join(top, ".repertoire"), join(top, "work/repo"), true);
  expect(paths()).toEqual(expected);
});

it("counts the home's folders as the user's when working there", () => {
  expect(discover(scratch(folders(".claude/skills")), { cwd: "." }).roots).toMatchObject([{ scope: "user" }]);
});

it("takes our own skills from the program, and not from a host's older copy of the plugin", () => {
  const top = scratch({
    ...folders(".repertoire/program/skills", ".codex/plugins/cache/repertoire/repertoire/0.1.0/skills"),
    ".codex/config.toml": '[plugins."repertoire@repertoire"]\nenabled = true',
  });
  expect(discover(top, { cwd: "." }).roots).toEqual([
    { path: join(top, ".repertoire/program/skills"), scope: "plugin", plugin: "repertoire", hosts: ["codex"] },
  ]);
});

it("finds the skills of enabled plugins only, as their manifests and entries declare them", () => {
  const top = scratch(
    folders("repo/.git", "a/skills/x", "a/skills/y", "b/skills", "b/extra", "off/skills", "far/skills"),
  );
  const install = (name, more) => [{ installPath: join(top, name), ...more }];
  const plugins = {
    "a@m": install("a", { entryDeclarations: { skills: ["./skills/x"], relativeSource: "./" } }),
    "b@m": install("b", { projectPath: join(top, "repo") }),
    "one@m": install("one")[0],
    "off@m": install("off"),
    "far@m": install("far", { projectPath: join(top, "other") }),
  };
  writeFiles(top, {
    ".claude/plugins/installed_plugins.json": JSON.stringify({ plugins }),
    ".claude/settings.json": JSON.stringify({
      enabledPlugins: Object.fromEntries(Object.keys(plugins).map((id) => [id, true])),
    }),
    "repo/.claude/settings.local.json": '{"enabledPlugins": {"off@m": false}}',
    "b/.claude-plugin/plugin.json": '{"skills": ["./extra", "../off/skills"]}',
    "one/SKILL.md": "",
  });
  const { paths, roots } = discover(top);
  expect(paths).toEqual(["a/skills/x", "b/skills", "b/extra", "one"]);
  expect(roots[0]).toMatchObject({ scope: "plugin", plugin: "a" });
});

it("finds the skills of Codex's enabled plugins, in the version that it uses", () => {
  const cache = ".codex/plugins/cache/shop";
  const versions = ["a/1.9.0", "a/1.10.0", "b/local", "b/2.0.0", "c/1.0.0", "off/1.0.0"];
  const top = scratch({
    ...folders("repo/.git", `${cache}/c/1.0.0/more`, ...versions.map((path) => `${cache}/${path}/skills`)),
    [`${cache}/c/1.0.0/.codex-plugin/plugin.json`]: '{"skills": ["./more/", "../../off"]}',
    ".codex/config.toml": ["a", "b", "c", "gone", "off"]
      .map((name) => `[plugins."${name}@shop"]\nenabled = ${name !== "off"}`)
      .join("\n"),
  });
  const { paths, roots } = discover(top);
  expect(paths).toEqual(["a/1.10.0/skills", "b/local/skills", "c/1.0.0/more"].map((path) => `${cache}/${path}`));
  expect(roots[0]).toMatchObject({ scope: "plugin", plugin: "a", hosts: ["codex"] });
});

it("finds the skills of Gemini CLI's extensions, linked ones too, where they are enabled", () => {
  const top = scratch(folders("repo/.git", ".gemini/extensions/stray/skills"));
  const extension = (folder, name) => ({
    [`${folder}/gemini-extension.json`]: JSON.stringify({ name }),
    [`${folder}/skills/.keep`]: "",
  });
  const rule = (folder) => `/${join(top, folder)}/*`.replace(/[\\/]+/g, "/");
  writeFiles(top, {
    ...extension(".gemini/extensions/off", "off"),
    ...extension(".gemini/extensions/on-here", "on-here"),
    ...extension("source", "linked"),
    ".gemini/extensions/linked/.gemini-extension-install.json": JSON.stringify({
      type: "link",
      source: join(top, "source"),
    }),
    ".gemini/extensions/extension-enablement.json": JSON.stringify({
      off: { overrides: [`!${rule(".")}`, rule("other")] },
      "on-here": { overrides: [`!${rule(".")}`, rule("repo")] },
    }),
  });
  const { paths, roots, problems } = discover(top);
  expect(paths).toEqual(["source/skills", ".gemini/extensions/on-here/skills"]);
  expect(roots[0]).toMatchObject({ scope: "plugin", plugin: "linked" });
  expect(problems).toEqual([]);
});

it.each([
  [".claude", ".claude"],
  [".gemini", ".gemini"],
  ["no-host", ".agents"],
])("puts the first skill of a user who has %s into %s", (present, expected) => {
  const top = scratch(folders(present));
  const environment = resolveEnvironment({ cwd: top, variables: { HOME: top, USERPROFILE: top } });
  const plugin = { path: join(top, "plugin"), scope: "plugin", hosts: [] };
  expect(ownSkillsFolder(environment, [plugin])).toBe(join(top, expected, "skills"));
});

it("collects what each host switched off, but not what only shortens a listing", () => {
  const top = scratch({
    ...folders("repo/.git", ".agents/skills/beta-one", ".agents/skills/beta-kept", ".agents/skills/plain"),
    ".claude/settings.json":
      '\uFEFF{"skillOverrides": {"A_1": "off", "a2": "user-invocable-only", "n": "name-only", "back": "off"}}',
    "repo/.claude/settings.json": '{"skillOverrides": {"back": "on"}}',
    ".codex/config.toml":
      '[[skills.config]]\r\nname = "c"\r\nenabled = false\r\n[[skills.config]]\r\nname = "on"\r\nenabled = true',
    ".gemini/settings.json": '{ // mine\n"skills": {"enabled": false, "disabled": ["g",]}}',
    ".copilot/settings.json": '{"disabledSkills": ["p"]}',
    "repo/opencode.jsonc": '{"permission": {"skill": {"*": "deny", "beta-*": "deny", "beta-kept": "allow"}}}',
  });
  expect([...discover(top).switchedOff]).toEqual(["a-1", "a2", "c", "g", "beta-one", "p"]);
});

it("switches off a linked skill by whichever path the host knows it", async () => {
  const top = scratch({ ...folders(".agents/skills", ".codex/skills"), ...skill("store", "Deploys the site.") });
  for (const host of [".agents", ".codex"]) symlinkSync(join(top, "store"), join(top, host, "skills/store"));
  writeFiles(top, {
    ".codex/config.toml": '[[skills.config]]\npath = "~/.codex/skills/store/SKILL.md"\nenabled = false',
  });
  const workspace = workspaceOn(top, { skills: [], cwd: top, variables: { HOME: top, USERPROFILE: top } });
  expect((await workspace.catalog.current()).get("store").manualOnly).toBe(true);
});

it("reports a broken settings file without quoting it, and carries on", () => {
  const top = scratch({
    ...folders(".claude/skills"),
    ".claude/settings.json": '{\n"key": hunter2',
    "repo/.codex": "",
  });
  const { paths, problems } = discover(top);
  expect(paths).toEqual([".claude/skills"]);
  expect(problems).toMatchObject([
    {
      path: join(top, ".claude/settings.json"),
      message: { en: expect.stringMatching(/: Line 2 is not valid JSON.$/) },
    },
  ]);
});

it("reads Codex's policy as people write it", () => {
  expect(forbidsImplicitUse('policy:\r\n\tallow_implicit_invocation: "False"\r\n')).toBe(true);
  expect(forbidsImplicitUse("policy: { allow_implicit_invocation: true }")).toBe(false);
  expect(forbidsImplicitUse("# allow_implicit_invocation: false")).toBe(false);
  expect(() => forbidsImplicitUse("policy:\n  allow_implicit_invocation:false")).toThrow(/true or false/);
});
