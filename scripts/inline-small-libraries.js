import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const { resolve } = createRequire(import.meta.url);

/** Finding and loading these as packages would take a one-shot command longer than routing does. */
export const inlineSmallLibraries = {
  name: "inline-small-libraries",
  setup(build) {
    build.onResolve({ filter: /^(commander|stemmer)$/ }, ({ path }) => ({ path: resolve(path) }));

    build.onLoad({ filter: /[\\/](commander|stemmer)[\\/]index\.js$/ }, ({ path }) => {
      const licence = ["LICENSE", "license"].map((name) => join(dirname(path), name)).find(existsSync);
      return { contents: `/*! ${readFileSync(licence, "utf8")} */\n${readFileSync(path, "utf8")}` };
    });

    // Commander loads child_process, and with it the network stack, for a kind of subcommand that we do not have.
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      /[\\/]commander[\\/]/.test(importer) ? { path: "child_process", namespace: "unused" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};
