import { relative, resolve } from "node:path";
import { packageOf } from "./libraries.js";

const CORE = resolve("src/operations/open.ts");
const namespace = "after-core";

/**
 * esbuild makes a chunk for each set of lazy imports that share a module, which cuts what every start loads into
 * dozens of files. Here each lazy import depends on all of that, which is loaded by then, so it stays in a few.
 */
export const keepCoreTogether = {
  name: "keep-core-together",
  setup(build) {
    build.onResolve({ filter: /^\./ }, async ({ kind, path, resolveDir, importer }) => {
      if (kind !== "dynamic-import" || packageOf(importer)) return undefined;
      const target = await build.resolve(path, { kind: "import-statement", resolveDir });
      return target.errors.length > 0 ? undefined : { path: relative(".", target.path), namespace };
    });
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: `import ${JSON.stringify(CORE)}; export * from ${JSON.stringify(resolve(path))};`,
      resolveDir: ".",
    }));
  },
};
