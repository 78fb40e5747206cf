import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { hostSession } from "../support/hooks.js";
import { scratch } from "../support/scratch.js";

/** A session whose `loaded` names the libraries that its latest command read from dist/vendor. */
function watchedSession() {
  const folder = scratch({
    "watch.cjs": `process.on("exit", () =>
      require("node:fs").writeFileSync(__filename + ".json", JSON.stringify(Object.keys(require.cache))));`,
  });
  const watch = join(folder, "watch.cjs");
  const files = () => JSON.parse(readFileSync(`${watch}.json`, "utf8"));
  return {
    ...hostSession("claude", { env: { NODE_OPTIONS: `--require ${JSON.stringify(watch)}` } }),
    loaded: () => files().flatMap((file) => (/[\\/]dist[\\/]vendor[\\/]/.test(file) ? basename(file) : [])),
  };
}

it("answers a prompt and routes without loading the database's or any other large library", async () => {
  const session = watchedSession();
  await session.run(["index"]);

  expect(await session.prompt("merge pdf files for me")).toContain("pdf-merge");
  expect(session.loaded()).toEqual([]);
  expect((await session.run(["route", "merge pdf files for me"])).stdout).toContain("pdf-merge");
  expect(session.loaded()).toEqual([]);
});
