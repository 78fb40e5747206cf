import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, it } from "vitest";
import { command, exampleSkills, projectRoot, scratch } from "../../support/scratch.js";

// A block whose fence says `sketch` needs a key, a server or an id of the reader's. It is checked, not run.

const pages = [
  "README.md",
  "README.zh-CN.md",
  ...readdirSync(join(projectRoot, "docs"), { recursive: true }).map((name) => join("docs", name)),
].filter((name) => name.endsWith(".md"));

const textOf = (page) => readFileSync(join(projectRoot, page), "utf8");

function blocksOf(page) {
  const fenced = textOf(page).matchAll(/^```(sh|js|ts)( sketch)?\n([\s\S]*?)^```$/gm);
  // The benchmarks need outside data.
  return [...fenced].map(([, language, sketch, code]) => ({
    language,
    code,
    sketch: sketch || page.includes("benchmarks"),
  }));
}

/** A reader's machine: the package installed, the examples at hand and also among their own skills. */
function readersMachine() {
  const home = scratch();
  const cwd = join(home, "project");
  cpSync(join(projectRoot, "examples"), join(cwd, "examples"), { recursive: true });
  cpSync(exampleSkills, join(home, ".agents/skills"), { recursive: true });
  const bin = join(cwd, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(command, join(bin, "repertoire"));
  symlinkSync(projectRoot, join(cwd, "node_modules/repertoire"));
  symlinkSync(join(projectRoot, "node_modules/@modelcontextprotocol"), join(cwd, "node_modules/@modelcontextprotocol"));
  return { cwd, env: { HOME: home, PATH: `${bin}:${process.env.PATH}` }, encoding: "utf8" };
}

const helps = new Map();
function helpFor(words) {
  const key = words.join(" ");
  if (!helps.has(key))
    helps.set(key, execFileSync(process.execPath, [command, ...words, "--help"], { encoding: "utf8" }));
  return helps.get(key);
}

function expectKnownCommands(code) {
  for (const [line, call] of code.matchAll(/(?<![\w/.:-])repertoire(?: --skills \S+)? ([^#|\n]+)/g)) {
    const words = call
      .replace(/"[^"]*"/g, "")
      .trim()
      .split(/\s+/);
    if (words[0] === "http:" || words[0].includes("/")) continue;
    expect(helpFor([]), line).toMatch(new RegExp(`^  ${words[0]}\\b`, "m"));
    const help = helpFor(words.slice(0, /\[command\]/.test(helpFor([words[0]])) ? 2 : 1));
    for (const option of words.filter((word) => word.startsWith("--"))) expect(help, line).toContain(option);
  }
}

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

describe.each(pages)("%s", (page) => {
  it("links only to what exists", () => {
    const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)].filter(
      ([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        if (!existsSync(join(projectRoot, target))) return true;
        return (
          anchor && ![...textOf(target).matchAll(/^#+ (.+)$/gm)].some(([, heading]) => anchorOf(heading) === anchor)
        );
      },
    );
    expect(broken.map(([link]) => link)).toEqual([]);
  });

  it.runIf(blocksOf(page).length > 0)("has examples that work", () => {
    const machine = readersMachine();
    for (const { language, code, sketch } of blocksOf(page)) {
      if (language === "sh") expectKnownCommands(code);
      if (sketch) continue;
      if (language !== "sh")
        writeFileSync(join(machine.cwd, "example.mjs"), transformSync(code, { loader: "ts" }).code);
      const { status, stdout, stderr } = spawnSync(
        "bash",
        ["-ec", language === "sh" ? code : "node example.mjs"],
        machine,
      );
      expect(status, `${code}\n${stdout}\n${stderr}`).toBe(0);
    }
  });
});
