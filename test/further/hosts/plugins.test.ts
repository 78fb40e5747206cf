import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { readHookLog } from "../../../src/hosts/hook-log.js";
import { programFiles } from "../../../src/install/program-files.js";
import { hookSkills } from "../../support/hooks.js";
import { cli, scratch, writeFiles } from "../../support/scratch.js";
import { newUser, realHosts } from "./real-hosts.js";

const count = (text, part) => text.split(part).length - 1;
const readIfThere = (path) => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

const plugins = {
  claude: {
    settings: [".claude/settings.json"],
    own: { ".claude/settings.json": '{\r\n\t"env": {"A": "b"}\r\n}' },
    commands: (source) => [
      ["plugin", "marketplace", "add", source],
      ["plugin", "install", "repertoire@repertoire"],
    ],
  },
  codex: {
    settings: [".codex/config.toml", ".codex/hooks.json"],
    commands: (source) => [
      ["plugin", "marketplace", "add", source],
      ["plugin", "add", "repertoire@repertoire"],
    ],
  },
  gemini: {
    settings: [".gemini/settings.json"],
    commands: (source) => [["extensions", "install", source, "--consent"]],
  },
};

/** The package as npm installs it. */
function installedPackage() {
  const folder = scratch();
  for (const { from, to } of programFiles()) cpSync(from, join(folder, to));
  return folder;
}

/** Git takes this address to a repository on disk, which holds no built program. */
const ADDRESS = "https://git.example/repertoire.git";

function publish(me) {
  const folder = scratch();
  const listed = execFileSync("git", ["ls-files", "-z", ":!bench", ":!docs"], { encoding: "utf8" });
  for (const path of listed.split("\0").filter(existsSync)) cpSync(path, join(folder, path));
  // There is no registry here, so the build's tools come by a link.
  const manifest = JSON.parse(readFileSync("package.json", "utf8"));
  manifest.scripts.prepare = `ln -s ${resolve("node_modules")} && node -e "import('./scripts/build-code.js').then((m) => m.buildCode())"`;
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFiles(me.user, {
    ".gitconfig": `[user]\nname = a\nemail = a@example.com\n[url "file://${folder}"]\ninsteadOf = ${ADDRESS}\n`,
  });
  const env = { HOME: me.user, PATH: process.env.PATH };
  execFileSync("sh", ["-c", "git init -q && git add -A && git commit -qm start"], { cwd: folder, env });
}

const programArrives = ({ home }) =>
  vi.waitUntil(() => !existsSync(join(home, "build")) || existsSync(join(home, "build", "failed")), 200_000);

async function expectOneOfEach(me, host, prompt = "merge pdf files") {
  const [request] = await me.say(prompt, { before: realHosts[host].awaitServer });
  expect(count(request.text, "PDF-BODY")).toBe(1);
  expect(request.tools.filter((name) => name.endsWith("find_skills"))).toHaveLength(1);
  expect(readHookLog(me.home).filter(({ notice }) => !notice)).toEqual([]);
  return request;
}

it("passes Claude Code's validation", async () => {
  const me = await newUser("claude", {});
  for (const folder of [".", "plugin"]) {
    expect(await me.run("plugin", "validate", resolve(folder))).toContain("Validation passed");
  }
});

describe.each(Object.keys(plugins))("%s", { timeout: 400_000 }, (host) => {
  const { settings, own = {}, commands } = plugins[host];
  const settingsOf = (me) => settings.map((path) => readIfThere(join(me.user, path)));
  const installBySettings = (me) =>
    cli(["install", host, "--yes"], { cwd: me.cwd, env: { HOME: me.user, PATH: "/usr/bin:/bin" } });

  it("is moved by `install` from its settings to the plugin, and gets its settings back", async () => {
    const me = await newUser(host, hookSkills, { onPath: true });
    writeFiles(me.user, own);
    const before = settingsOf(me);
    await installBySettings(me);

    const plan = (await me.repertoire("install", host, "--dry-run")).json();
    expect(plan.hosts[0].commands.join()).toContain(join(me.home, "plugins", host));
    const { hosts, checks } = (await me.repertoire("install", host, "--yes")).json();
    expect(hosts[0], JSON.stringify(hosts[0])).toMatchObject({ plugin: true });
    expect(checks.filter(({ ok }) => !ok)).toEqual([]);
    expect(settingsOf(me).join()).not.toContain(`hook ${host}`);
    const request = await expectOneOfEach(me, host);
    expect(request.text).toContain("save-as-skill");
    expect((await me.repertoire("install", host, "--dry-run")).json().hosts[0]).toMatchObject({
      changes: [],
      commands: [],
    });
    expect((await me.repertoire("doctor")).json().findings.filter(({ check }) => check === "hosts")).toEqual([]);

    expect((await me.repertoire("uninstall", "--yes")).code).toBe(0);
    expect(settingsOf(me)).toEqual(before);
    expect(JSON.stringify(await me.say("merge pdf files"))).not.toMatch(/PDF-BODY|find_skills|save-as-skill/);
  });

  it("keeps a server entry that the user extended, and lists its tools once", async () => {
    const me = await newUser(host, hookSkills, { onPath: true });
    await installBySettings(me);
    const path = join(me.user, host === "claude" ? ".claude.json" : settings[0]);
    const added = host === "codex" ? 'env = { MINE = "1" }\n' : '"env": {"MINE": "1"},';
    writeFileSync(path, readIfThere(path).replace(/"?args"?\s*[:=]/, `${added}$&`));
    expect((await me.repertoire("install", host, "--yes")).json().hosts[0].plugin).toBe(true);
    expect(readIfThere(path)).toContain("MINE");
    await expectOneOfEach(me, host);
  });

  it("takes the plugin from the package by its own command, and runs nothing twice beside older entries", async () => {
    const me = await newUser(host, hookSkills);
    const source = installedPackage();
    for (const words of commands(source)) await me.run(...words);
    await expectOneOfEach(me, host);
    await programArrives(me);
    expect(existsSync(join(me.home, "program", "origin.json"))).toBe(true);

    // As an earlier version wrote them.
    const script = join(scratch(), "repertoire.cjs");
    symlinkSync(resolve("dist/repertoire.cjs"), script);
    const event = host === "gemini" ? "BeforeAgent" : "UserPromptSubmit";
    const hooks = {
      [event]: [{ hooks: [{ type: "command", command: `${process.execPath} ${script} hook ${host}` }] }],
    };
    const path = join(me.user, settings.at(-1));
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readIfThere(path)?.replace(/^\/\/.*/, "") ?? "{}"), hooks }));
    const [request] = await me.say("帮我预测销量");
    expect(count(request.text, "FORECAST-BODY")).toBe(1);
    expect(request.tools.join()).not.toContain("find_skills");
  });

  it("takes the plugin from a git address, and builds the program without holding up a prompt", async () => {
    const me = await newUser(host, hookSkills);
    publish(me);
    for (const words of commands(ADDRESS)) await me.run(...words);
    expect(await me.say("hello")).not.toEqual([]);
    await programArrives(me);
    expect(readIfThere(join(me.home, "build", "build.log"))).toBeUndefined();
    await expectOneOfEach(me, host);
  });
});
