import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "../../support/scratch.js";

/** The suite's script packs it. */
export const tarball = process.env.TARBALL;

export const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

export const npm = (cwd, ...args) => run(cwd, "npm", ...args, "--no-audit", "--no-fund");

/** What folders take on the disk, together. */
export function megabytesOf(...folders) {
  const kibibytes = run(".", "du", "-skc", ...folders)
    .trim()
    .split("\n")
    .at(-1);
  return (Number.parseInt(kibibytes, 10) * 1_024) / 1e6;
}

/** A user's project with the package installed from `source`. */
export function appWith(source, files = {}) {
  const app = scratch({ "package.json": '{"type": "module", "private": true}', ...files });
  npm(app, "install", source);
  return { app, command: join(app, "node_modules/.bin/repertoire") };
}
