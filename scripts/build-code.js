import { chmodSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { fittedBeside } from "./fitted-beside.js";
import { keepCoreTogether } from "./keep-core-together.js";
import {
  asRequired,
  followLazyRequires,
  loadFromVendor,
  notBundled,
  trimCommander,
  withoutQueueSettings,
} from "./libraries.js";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const shared = {
  define: { BUILT_VERSION: JSON.stringify(version), "import.meta.url": "moduleUrl" },
  bundle: true,
  platform: "node",
  target: "node20.19",
  // A library's ES modules can be trimmed to what is used, and some of the older builds cannot be bundled at all.
  mainFields: ["module", "main"],
  external: notBundled,
  outdir: "dist",
  metafile: true,
};

const modules = {
  index: "src/index.ts",
  cli: "src/doors/cli/main.ts",
  warm: "src/doors/hook/warm/main.ts",
  embed: "src/load/vectors/background-main.ts",
  keep: "src/install/keep-main.ts",
  opencode: "src/hosts/opencode/plugin.ts",
  "ai-sdk": "src/run/adapters/ai-sdk.ts",
  "openai-agents": "src/run/adapters/openai-agents.ts",
  langchain: "src/run/adapters/langchain.ts",
};

// Bundled libraries need `require`. An app's bundler may turn these modules into CommonJS, which has no import.meta.
// Under `node -e` or a script on stdin, `__filename` is a global such as "[eval]".
const MODULE_BANNER = `import { createRequire as makeRequire } from "node:module";
const moduleUrl = typeof __filename === "string" && __filename[0] !== "[" ? __filename : import.meta.url;
const require = makeRequire(moduleUrl);`;

const commonJs = {
  ...shared,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
};

/** Builds the program into dist, with the libraries that it uses. Returns the files that went into it. */
export async function buildCode(plugins = []) {
  const vendor = {};
  // What runs in front of every prompt is one CommonJS file each, so that Node's ES module loader never starts.
  const quickStart = {
    ...commonJs,
    minifyWhitespace: true,
    minifySyntax: true,
    supported: { "dynamic-import": false },
    plugins: [...plugins, fittedBeside, followLazyRequires, trimCommander, loadFromVendor(vendor)],
    banner: { js: '"use strict";const moduleUrl=require("node:url").pathToFileURL(__filename).href;' },
  };
  const results = await Promise.all([
    build({
      ...shared,
      entryPoints: modules,
      format: "esm",
      splitting: true,
      minifyWhitespace: true,
      // Node prints the whole line on which an uncaught error was thrown.
      lineLimit: 400,
      chunkNames: "part-[hash]",
      banner: { js: MODULE_BANNER },
      plugins: [keepCoreTogether, ...plugins, followLazyRequires, withoutQueueSettings],
    }),
    build({ ...quickStart, entryPoints: { hook: "src/doors/hook/main.ts", "hook-cold": "src/doors/hook/cold.ts" } }),
    // Reading and checking this bundle is much of its time. The hook keeps its names, for the stack traces in its log.
    build({ ...quickStart, entryPoints: { route: "src/doors/cli/route-main.ts" }, minify: true }),
    build({
      ...commonJs,
      bundle: false,
      external: [],
      entryPoints: { repertoire: "src/doors/cli/launcher.cjs", "run-compiled": "src/doors/cli/run-compiled.cjs" },
    }),
  ]);
  results.push(
    await build({ ...quickStart, entryPoints: vendor, plugins: [asRequired, withoutQueueSettings], minify: true }),
  );
  chmodSync("dist/repertoire.cjs", 0o755);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
