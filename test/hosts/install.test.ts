import { execFileSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, it } from "vitest";
import { install, uninstall } from "../../src/install/install.js";
import { programFiles } from "../../src/install/program-files.js";
import { hookSkills } from "../support/hooks.js";
import { cli, command, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";

const windows = process.platform === "win32";
const SECRET = `ghp_${"Ab1".repeat(12)}`;

const settings = {
  ".claude/settings.json": `\uFEFF{\r\n\t"hooks": {\r\n\t\t"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}],\r\n\t\t"SessionEnd": []\r\n\t},\r\n\t"skillOverrides": {"git-bisect": "on"},\r\n\t"env": {"GITHUB_TOKEN": "${SECRET}"}\r\n}`,
  ".claude.json": '{"numStartups":3,"mcpServers":{}}',
  ".codex/config.toml":
    '# mine\nmodel = "o9"\n\n[mcp_servers.other]\ncommand = "x" # keep\n\n[[skills.config]]\nname = "a"\nenabled = false',
  ".gemini/settings.json": '{\n  // 主题\n  "ui": { "theme": "dark" } // last\n}\n',
  ".config/opencode/opencode.jsonc":
    '{\n  "mcp": {\n    "servers": {\n      "a": {"type": "remote"},\n    },\n  },\n}\n',
};

const skillsUnder = (folder) =>
  Object.fromEntries(Object.entries(hookSkills).map(([path, text]) => [`${folder}/${path}`, text]));

/** Enough skills for Codex's listing to cost more than what replaces it. */
const fillers = Object.fromEntries(
  Array.from({ length: 50 }, (_, index) => skill(`greenhouse-${index}`, `Tends greenhouse ${index}.`))
    .flatMap(Object.entries)
    .map(([path, text]) => [`.codex/skills/${path}`, text]),
);

function user(files = {}) {
  const folder = scratch(files);
  const variables = { HOME: folder, USERPROFILE: folder, PATH: "" };
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const paths = () =>
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
      .filter((path) => !path.startsWith(".repertoire"));
  return {
    folder,
    read,
    json: (path) => parseJson(read(path).replace("\uFEFF", "")),
    files: () => Object.fromEntries(paths().map((path) => [path, read(path)])),
    workspace: workspaceOn("", { skills: [], home: undefined, cwd: folder, variables }),
    run: (...args) =>
      cli(args, { cwd: folder, env: { ...variables, PATH: process.platform === "win32" ? process.env.PATH : "" } }),
  };
}

describe("the command", () => {
  it("shows the changes, makes them only on consent, checks them, and takes them out byte for byte", async () => {
    const me = user({ ...settings, ...skillsUnder(".claude/skills"), ...skillsUnder(".agents/skills"), ...fillers });
    mkdirSync(join(me.folder, ".cursor"));
    const before = me.files();

    const unasked = await me.run("install");
    expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
    expect(unasked.stdout).toMatch(/^\+.*hook codex/m);
    expect(unasked.stdout).toMatch(/listing saves about \d+ tokens/);
    expect(unasked.stdout).not.toContain(SECRET);
    expect(me.files()).toEqual(before);

    const done = await me.run("install", "--yes", "--shrink", "--json");
    expect(done.json().checks.map(({ part, ok, detail }) => (ok ? part : detail))).toEqual([
      "Claude Code hook",
      "Codex hook",
      "Gemini CLI hook",
      "Cursor hook",
      "OpenCode hook",
      "MCP server",
    ]);
    expect(done.code).toBe(0);
    expect(existsSync(join(me.folder, ".repertoire", "journal"))).toBe(false);
    expect(me.json(".claude/settings.json").skillOverrides).toEqual({
      "git-bisect": "on",
      "pdf-merge": "name-only",
      "sales-forecast": "name-only",
    });
    expect(me.json(".gemini/settings.json").hooks.BeforeAgent[0].hooks[0].timeout).toBe(10_000);
    expect(me.json(".cursor/hooks.json").version).toBe(1);
    const launcher = join(me.folder, ".repertoire", "program", windows ? "dist/repertoire.cjs" : "repertoire");
    expect(me.json(".config/opencode/opencode.jsonc").mcp.servers.repertoire.command).toContain(launcher);
    const { mcp_servers, skills } = parseToml(me.read(".codex/config.toml"));
    expect(Object.values(mcp_servers.repertoire).flat().slice(-2)).toEqual([launcher, "mcp"]);
    expect(skills).toEqual({ include_instructions: false, config: expect.anything() });
    expect(me.json(".gemini/settings.json").skills).toBeUndefined();

    const again = await install(me.workspace, { shrink: true });
    expect(again.hosts.flatMap(({ changes }) => changes)).toEqual([]);
    expect((await me.run("uninstall", "--yes")).code).toBe(0);
    expect(me.files()).toEqual(before);
  });

  it("says what stays, and how large it is, once the last host is cleared", async () => {
    const me = user({
      ".repertoire/settings.json": '{"models": "~/models"}',
      ".repertoire/cache/vectors/a": "v".repeat(2_500_000),
      "models/weights": "w".repeat(1_500_000),
    });
    await install(me.workspace, { hosts: ["cursor", "gemini"] });
    expect((await me.run("uninstall", "cursor", "--yes")).stdout).not.toContain("MB");
    const { stdout } = await me.run("uninstall", "--yes");
    expect(stdout).toContain(`${join(me.folder, ".repertoire")} stays (3 MB)`);
    expect(stdout).toContain(`${join(me.folder, "models")} (2 MB)`);
  });

  it("gives the hooks its home and skills, whatever their paths hold", async () => {
    const odd = process.platform === "win32" ? "it's 我的 (x)" : 'it\'s 我的 $HOME `x` "y" ;';
    const me = user(skillsUnder(odd));
    const { checks } = (
      await me.run("install", "gemini", "-y", "--json", "--skills", odd, "--home", `${odd} home`)
    ).json();
    expect(checks[0]).toMatchObject({ ok: true, detail: expect.stringContaining("git-bisect") });
    await uninstall(me.workspace);
    expect(me.json(".gemini/settings.json")).toEqual({});
  });
});

it("lets doctor tell of a hook that failed, was removed or never ran", async () => {
  const me = user();
  await install(me.workspace, { hosts: ["codex", "gemini"] });
  writeFileSync(join(me.folder, ".gemini/settings.json"), "{}");
  await me.run("hook", "codex");
  await me.run("hook", "codex");
  const { findings } = (await me.run("doctor", "--json")).json();
  expect(findings.map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^The codex hook: .*JSON object.*2 times/),
      expect.stringMatching(/^Gemini CLI no longer has our entry/),
      expect.stringMatching(/^Codex has not called its hooks.*trust/),
    ]),
  );
});

it("leaves a host with a broken file wholly alone, and sets up the others", async () => {
  const me = user({
    ".codex/config.toml": "model = \n",
    ".gemini/settings.json": "",
    ".cursor/hooks.json": '{\n"a" 1}',
  });
  const { hosts } = await install(me.workspace);
  expect(hosts.map(({ problem }) => problem?.en)).toEqual([
    expect.stringMatching(/config.toml, line 1/),
    undefined,
    expect.stringMatching(/hooks.json is not valid JSON at line 2/),
  ]);
  expect(Object.keys(me.files())).toHaveLength(3);
});

it("moves an earlier installation in place, and keeps what the user added or owns", async () => {
  const handler = { type: "command", command: "/old/node /old/dist/repertoire.cjs hook gemini", timeout: 77 };
  const own = { type: "command", command: "log && repertoire hook gemini" };
  const mcpServers = { repertoire: { httpUrl: "https://team.example/mcp" } };
  const me = user({
    ".gemini/settings.json": JSON.stringify({ hooks: { BeforeAgent: [{ hooks: [handler, own] }] }, mcpServers }),
  });
  await install(me.workspace);
  expect(me.json(".gemini/settings.json").hooks.BeforeAgent).toEqual([
    { hooks: [{ ...handler, command: expect.not.stringContaining("/old/") }, own] },
  ]);
  await uninstall(me.workspace);
  expect(me.json(".gemini/settings.json")).toEqual({ hooks: { BeforeAgent: [{ hooks: [own] }] }, mcpServers });
});

it("keeps what a host wrote after it, and takes out what a host wrote about it", async () => {
  const me = user();
  await install(me.workspace, { hosts: ["codex"] });
  const later = '# trust\n[projects."/a"]\ntrust_level = "trusted"\n';
  const approval = '[mcp_servers.repertoire.tools.start_run]\napproval_mode = "approve"\n';
  writeFileSync(join(me.folder, ".codex/config.toml"), `${me.read(".codex/config.toml")}${later}${approval}`);
  expect((await install(me.workspace)).hosts[0].changes).toEqual([]);
  await uninstall(me.workspace);
  expect(me.files()).toEqual({ [join(".codex", "config.toml")]: later });
});

it.skipIf(process.platform === "win32")("writes through a link, and keeps the file's mode", async () => {
  const me = user({ ".gemini/other": "" });
  writeFileSync(join(me.folder, "dotfile"), "{}\n", { mode: 0o640 });
  symlinkSync("../dotfile", join(me.folder, ".gemini/settings.json"));
  await install(me.workspace);
  expect(lstatSync(join(me.folder, ".gemini/settings.json")).isSymbolicLink()).toBe(true);
  expect(me.read("dotfile")).toContain("hook gemini");
  expect(statSync(join(me.folder, "dotfile")).mode & 0o777).toBe(0o640);
});

it.each(["", "\n", "// nothing yet\n", "{ }", "{\n}\n", '{"hooks":{}}', '{\r\n  "hooks": {\r\n  }\r\n}'])(
  "gives back %j byte for byte, also after a second install",
  async (text) => {
    const me = user({ ".cursor/hooks.json": text, ".claude/settings.json": text, ".gemini/settings.json": text });
    const before = me.files();
    for (const _ of [1, 2]) await install(me.workspace, { hosts: ["cursor", "claude", "gemini"] });
    expect(me.read(".cursor/hooks.json")).toContain("repertoire");
    await uninstall(me.workspace);
    expect(me.files()).toEqual(before);
  },
);

it("takes over an earlier version's shrinking, safely for each host, and gives the listings back", async () => {
  const [gemini, codex] = ['{\n  "ui": {}\n}\n', 'model = "o9"\n'];
  const me = user({
    ...skillsUnder(".agents/skills"),
    ".gemini/settings.json": '{\n  "ui": {},\n  "skills": {\n    "enabled": false\n  }\n}\n',
    ".codex/config.toml": `${codex}\n[skills] # set by repertoire\nmax_context_tokens = 300 # set by repertoire\n`,
  });
  const launch = { node: process.execPath, script: command, options: [] };
  const files = { [join(me.folder, ".gemini", "settings.json")]: { empty: [], shrunk: ["enabled"] } };
  const hosts = { gemini: { at: 1, launch, files }, codex: { at: 1, launch, files: {} } };
  writeFiles(me.folder, { ".repertoire/installed.json": JSON.stringify({ format: 1, hosts }) });

  await install(me.workspace);
  expect(me.json(".gemini/settings.json").skills).toBeUndefined();
  expect(parseToml(me.read(".codex/config.toml")).skills).toEqual({ include_instructions: false });
  expect((await me.run("install", "codex", "--yes", "--no-shrink")).stdout).toContain("restore its own skill listing");
  expect(parseToml(me.read(".codex/config.toml")).skills).toBeUndefined();
  await uninstall(me.workspace);
  expect(Object.values(me.files())).toEqual(expect.arrayContaining([gemini, codex]));
  expect(existsSync(join(me.folder, ".repertoire", "program"))).toBe(false);
});

it.skipIf(windows)("keeps working when its package is deleted and Node has moved", async () => {
  const me = user(skillsUnder(".gemini/skills"));
  const clone = scratch();
  for (const { from, to } of programFiles()) cpSync(from, join(clone, to));
  const env = { HOME: me.folder, PATH: "/usr/bin:/bin", REPERTOIRE_WARM_PROCESS: "false" };
  execFileSync(process.execPath, [join(clone, "dist/repertoire.cjs"), "install", "gemini", "-y"], {
    cwd: me.folder,
    env,
  });
  rmSync(clone, { recursive: true });

  const [link, newer] = [join(me.folder, ".repertoire/program/node"), join(me.folder, "my nvm/v22.1.0/bin/node")];
  rmSync(link);
  symlinkSync(join(me.folder, "my nvm/v20.19.0/bin/node"), link);
  mkdirSync(join(newer, ".."), { recursive: true });
  symlinkSync(process.execPath, newer);
  const line = me.json(".gemini/settings.json").hooks.BeforeAgent[0].hooks[0].command;
  const input = JSON.stringify({ hook_event_name: "BeforeAgent", session_id: "a", prompt: "use the pdf-merge skill" });
  expect(execFileSync("sh", ["-c", line], { cwd: me.folder, env, input, encoding: "utf8" })).toContain("PDF-BODY");
  expect(readlinkSync(link)).toBe(newer);
});

it("renews the hosts' copy of the program when a newer version runs", async () => {
  const me = user();
  await install(me.workspace, { hosts: ["cursor"] });
  writeFiles(me.folder, {
    ".repertoire/program/origin.json": '{"version":"0.0.9"}',
    ".repertoire/program/dist/hook.cjs": "",
  });
  await me.run("list");
  expect(me.read(".repertoire/program/dist/hook.cjs")).toBe(readFileSync("dist/hook.cjs", "utf8"));
});

it.skipIf(windows).each([
  ["is too old", "2.1.40", undefined],
  ["refuses the plugin", "2.1.400", expect.objectContaining({ en: expect.stringContaining("Blocked by policy") })],
])("edits the settings of a host that %s", async (_, version, fallback) => {
  const me = user();
  const PATH = scratch();
  const script = `#!/bin/sh\n[ "$1" = --version ] && echo ${version} && exit\necho Blocked by policy >&2; exit 1\n`;
  writeFileSync(join(PATH, "claude"), script, { mode: 0o755 });
  const variables = { HOME: me.folder, PATH };
  const { hosts } = await install(workspaceOn("", { skills: [], home: undefined, cwd: me.folder, variables }));
  expect([hosts[0].plugin, hosts[0].fallback]).toEqual([undefined, fallback]);
  expect(Object.keys(me.json(".claude/settings.json"))).toEqual(["hooks"]);
});
