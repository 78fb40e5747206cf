import { copyFileSync, mkdirSync } from "node:fs";

/** Leaves the fitted numbers in a file beside the bundle. As code they would be read twice: in it, and in its cache. */
export const fittedBeside = {
  name: "fitted-beside",
  setup(build) {
    build.onLoad({ filter: /[\\/]fitted\.json$/ }, ({ path }) => {
      mkdirSync("dist", { recursive: true });
      copyFileSync(path, "dist/fitted.json");
      return {
        contents:
          'export default JSON.parse(require("node:fs").readFileSync(new URL("fitted.json", moduleUrl), "latin1"))',
      };
    });
  },
};
