import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { open } from "../../src/operations/open.js";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const command = join(projectRoot, "dist", "repertoire.cjs");
export const exampleSkills = join(projectRoot, "examples", "skills");

/** A folder with these files in it, removed when the test ends. */
export function scratch(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "repertoire-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** `{"<name>/SKILL.md": text}`, to spread into `scratch`. */
export function skill(name, description, { body = "Follow the steps in order.", ...fields } = {}) {
  return { [`${name}/SKILL.md`]: `---\n${stringify({ name, description, ...fields })}---\n\n${body}\n` };
}

/** A workspace on a fresh home, closed when the test ends. */
export function workspaceOn(skills, options = {}) {
  const workspace = open({ skills: [skills], home: scratch(), ...options });
  onTestFinished(() => workspace.close());
  return workspace;
}

/** Runs the built command. `json` parses what it printed. */
export function cli(args, { input = "", env = {}, cwd = process.env.HOME, ...more } = {}) {
  const variables = { PATH: process.env.PATH, HOME: process.env.HOME, USERPROFILE: process.env.HOME, ...env };
  return new Promise((resolve) => {
    const options = { cwd, env: variables, maxBuffer: 1 << 28, ...more };
    const child = execFile(process.execPath, [command, ...args], options, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr, json: () => JSON.parse(stdout) }),
    );
    child.stdin.on("error", () => undefined).end(input);
  });
}

/** The paths of all files below a folder. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile());

/** Variables with which the command takes its output for a terminal of 120 columns. */
export function inTerminal() {
  const folder = scratch({
    "terminal.cjs": "process.stdout.isTTY = process.stderr.isTTY = true; process.stdout.columns = 120;",
  });
  return { NODE_OPTIONS: `--require ${JSON.stringify(join(folder, "terminal.cjs"))}` };
}
