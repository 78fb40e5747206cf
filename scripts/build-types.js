import { execFileSync } from "node:child_process";
import { cpSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { declareMethods } from "./declare-methods.js";
import { packageOf } from "./libraries.js";

const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
const tsc = (...args) => [process.execPath, [compiler, ...args]];

/** A user's project has its own. */
const GIVEN = /node_modules[\\/](@types[\\/]node|undici-types|typescript|@typescript)[\\/]/;

/**
 * Writes the published types. The bundled libraries are not installed with the package, so the declarations that ours
 * refer to are copied to where the compiler looks for them. Returns the copied files.
 */
export function buildTypes() {
  execFileSync(...tsc("-p", "."), { stdio: "inherit" });
  declareMethods();

  const listing = tsc("--ignoreConfig", "--listFilesOnly", "--module", "nodenext", "dist/types/index.d.ts");
  const reached = execFileSync(...listing, { encoding: "utf8" }).split(/\r?\n/);
  const borrowed = reached.filter((file) => packageOf(file) && !GIVEN.test(file));
  const manifests = new Set(borrowed.map((file) => join(packageOf(file), "package.json")));
  for (const file of [...borrowed, ...manifests]) {
    cpSync(file, join("dist/types/node_modules", relative(realpathSync("node_modules"), file)));
  }
  return borrowed;
}
