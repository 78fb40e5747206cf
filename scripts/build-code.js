import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { inlineSmallLibraries, inlineValibot } from "./inline-small-libraries.js";
import { keepCoreTogether } from "./keep-core-together.js";

const define = { BUILT_VERSION: JSON.stringify(JSON.parse(readFileSync("package.json", "utf8")).version) };
const shared = { define, bundle: true, platform: "node", target: "node20.19", packages: "external", outdir: "dist" };

const modules = {
  index: "src/index.ts",
  cli: "src/doors/cli/main.ts",
  warm: "src/doors/hook/warm/main.ts",
  embed: "src/load/vectors/background-main.ts",
  "ai-sdk": "src/run/adapters/ai-sdk.ts",
  "openai-agents": "src/run/adapters/openai-agents.ts",
  langchain: "src/run/adapters/langchain.ts",
};

const commonJs = {
  ...shared,
  format: "cjs",
  outExtension: { ".js": ".cjs" },
};

export async function buildCode(plugins = []) {
  // What runs in front of every prompt is one CommonJS file each, so that Node's ES module loader never starts.
  const quickStart = {
    ...commonJs,
    minifyWhitespace: true,
    plugins: [...plugins, inlineValibot, inlineSmallLibraries],
    define: { ...define, "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict";const moduleUrl=require("node:url").pathToFileURL(__filename).href;' },
  };
  await Promise.all([
    build({
      ...shared,
      entryPoints: modules,
      format: "esm",
      splitting: true,
      chunkNames: "part-[hash]",
      plugins: [keepCoreTogether, ...plugins, inlineValibot],
    }),
    build({ ...quickStart, entryPoints: { hook: "src/doors/hook/main.ts", "hook-cold": "src/doors/hook/cold.ts" } }),
    // Reading and checking this bundle is much of its time. The hook keeps its names, for the stack traces in its log.
    build({ ...quickStart, entryPoints: { route: "src/doors/cli/route-main.ts" }, minify: true }),
    build({
      ...commonJs,
      bundle: false,
      entryPoints: { repertoire: "src/doors/cli/launcher.cjs", "run-compiled": "src/doors/cli/run-compiled.cjs" },
    }),
  ]);
  // A script that run-compiled.cjs starts has no import() of its own, and is handed one.
  for (const file of ["dist/route.cjs", "dist/hook-cold.cjs"]) {
    writeFileSync(file, readFileSync(file, "utf8").replace(/\bimport\("/g, 'importModule("'));
  }
  chmodSync("dist/repertoire.cjs", 0o755);
}
