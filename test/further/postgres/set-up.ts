import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildCode } from "../../../scripts/build-code.js";
import { startPostgres } from "../../support/postgres.ts";

export const OPEN_STORE = /^.*\/open-store\.js$/;
export const standIn = fileURLToPath(new URL("store-on-postgres.ts", import.meta.url));

/** The URL is written into the code, since tests run commands in environments of their own. */
export const withDatabase = (code) => code.replaceAll("SUITE_DATABASE", process.env.SUITE_DATABASE);

const storeOnPostgres = {
  name: "store-on-postgres",
  setup(build) {
    build.onResolve({ filter: OPEN_STORE }, () => ({ path: standIn }));
    build.onLoad({ filter: /store-on-postgres\.ts$/ }, () => ({
      contents: withDatabase(readFileSync(standIn, "utf8")),
    }));
  },
};

export default async function setUp() {
  const postgres = await startPostgres({ durable: false });
  process.env.SUITE_DATABASE = postgres.url;
  process.on("exit", postgres.remove);
  await buildCode([storeOnPostgres]);
  return () => buildCode();
}
