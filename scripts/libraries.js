import { readFileSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** Native code, the user's own frameworks, and what libraries use only if it happens to be installed. */
export const notBundled = [
  ...Object.keys({ ...manifest.optionalDependencies, ...manifest.peerDependencies }),
  "onnxruntime-node",
  "onnxruntime-web",
  "pg-native",
];

/** Finding and loading these as files would take a one-shot command longer than routing does. */
const ON_EVERY_START = ["commander", "stemmer", "valibot"];
const LAZY_REQUIRE = /createRequire\(import\.meta\.url\)\(("[^"]+")\)/g;

/** The folder of the installed package that a file belongs to, if any. */
export const packageOf = (file) => file.match(/^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/)?.[0];

/** Lets the bundler see the libraries that the source loads on first use. They still run only then. */
export const followLazyRequires = {
  name: "follow-lazy-requires",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(LAZY_REQUIRE, "require($1)"),
      loader: "ts",
    }));
  },
};

/**
 * Keeps libraries out of a bundle that must start quickly. It loads each from a file in dist/vendor, and `entryPoints`
 * gains what those files are to be built from.
 */
export const loadFromVendor = (entryPoints) => ({
  name: "load-from-vendor",
  setup(build) {
    build.onResolve({ filter: /^[@\w]/ }, ({ path, kind }) => {
      if (kind === "entry-point" || isBuiltin(path) || [...ON_EVERY_START, ...notBundled].includes(path)) return;
      const name = `vendor/${path.replace("@", "").replaceAll("/", "-")}`;
      entryPoints[name] = path;
      return { path: `./${name}.cjs`, external: true };
    });
  },
});

/**
 * Builds each entry point as `require` would give it, which is how those bundles load it. They take all that it exports
 * for its default, so an ES module's default function stands for the whole.
 */
export const asRequired = {
  name: "as-required",
  setup(build) {
    build.onResolve({ filter: /^[@\w]/ }, ({ path, kind }) =>
      kind === "entry-point" ? { path, namespace: "required" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `const all = require(${JSON.stringify(path)});
        const hasDefault = all.__esModule && typeof all.default === "function";
        module.exports = hasDefault ? Object.assign(all.default, all) : all;`,
      resolveDir: ".",
    }));
  },
};

/** The job queue would run a settings file from the working folder, with a loader that makes an app's bundler want TypeScript. */
export const withoutQueueSettings = {
  name: "without-queue-settings",
  setup(build) {
    build.onResolve({ filter: /^cosmiconfig$/ }, ({ path }) => ({ path, namespace: "no-settings" }));
    build.onLoad({ filter: /./, namespace: "no-settings" }, () => ({
      contents: "export const cosmiconfigSync = () => ({ search: () => null });",
    }));
  },
};

export const trimCommander = {
  name: "trim-commander",
  setup(build) {
    build.onResolve({ filter: /^commander$/ }, ({ path }) => ({ path: createRequire(import.meta.url).resolve(path) }));
    // Commander loads child_process, and with it the network stack, for a kind of subcommand that we do not have.
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path: "child_process", namespace: "unused" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};
