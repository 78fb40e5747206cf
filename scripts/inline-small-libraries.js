import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const { resolve } = createRequire(import.meta.url);

const withLicence = (path, folder) => {
  const licence = ["LICENSE", "LICENSE.md", "license"].map((name) => join(folder, name)).find(existsSync);
  return { contents: `/*! ${readFileSync(licence, "utf8")} */\n${readFileSync(path, "utf8")}` };
};

/** Every start builds the operations' schemas, and needs a tenth of this library for that. */
export const inlineValibot = {
  name: "inline-valibot",
  setup(build) {
    const folder = dirname(resolve("valibot"));
    build.onResolve({ filter: /^valibot$/ }, () => ({ path: join(folder, "index.mjs"), sideEffects: false }));
    build.onLoad({ filter: /[\\/]valibot[\\/]/ }, ({ path }) => withLicence(path, dirname(folder)));
  },
};

/** Finding and loading these as packages would take a one-shot command longer than routing does. */
export const inlineSmallLibraries = {
  name: "inline-small-libraries",
  setup(build) {
    build.onResolve({ filter: /^(commander|stemmer)$/ }, ({ path }) => ({ path: resolve(path) }));

    build.onLoad({ filter: /[\\/](commander|stemmer)[\\/]index\.js$/ }, ({ path }) => withLicence(path, dirname(path)));

    // Commander loads child_process, and with it the network stack, for a kind of subcommand that we do not have.
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path: "child_process", namespace: "unused" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};
