import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { declareMethods } from "./declare-methods.js";
import { packageOf } from "./libraries.js";

const compiler = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
const tsc = (...args) => [process.execPath, [compiler, ...args]];

function reachedFrom(entries) {
  const listing = tsc("--ignoreConfig", "--listFilesOnly", "--module", "nodenext", ...entries);
  return execFileSync(...listing, { encoding: "utf8" })
    .trim()
    .split(/\r?\n/)
    .map((file) => realpathSync(file));
}

/** A user's project has its own. */
const GIVEN = /node_modules[\\/](@types[\\/]node|undici-types|typescript|@typescript)[\\/]/;

/**
 * Writes the types that the exports reach. The bundled libraries are not installed with the package, so the declarations that ours
 * refer to are copied to where the compiler looks for them. Returns the copied files.
 */
export function buildTypes() {
  execFileSync(...tsc("-p", "."), { stdio: "inherit" });
  declareMethods();

  const entries = Object.values(JSON.parse(readFileSync("package.json", "utf8")).exports).flatMap(
    ({ types }) => types ?? [],
  );
  const used = new Set(reachedFrom(entries));
  for (const file of readdirSync("dist/types", { recursive: true }).map((path) =>
    realpathSync(join("dist/types", path)),
  )) {
    if (file.endsWith(".d.ts") && !used.has(file)) rmSync(file);
  }

  // The adapters' entries refer also to the user's own frameworks.
  const borrowed = reachedFrom(["dist/types/index.d.ts"]).filter((file) => packageOf(file) && !GIVEN.test(file));
  const manifests = new Set(borrowed.map((file) => join(packageOf(file), "package.json")));
  for (const file of [...borrowed, ...manifests]) {
    cpSync(file, join("dist/types/node_modules", relative(realpathSync("node_modules"), file)));
  }
  return borrowed;
}
