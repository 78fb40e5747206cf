import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openStore as openRealStore } from "../../../src/base/store/open-store.ts";

/** Stands in for `openStore`: each home gets a schema on the suite's PostgreSQL in place of its SQLite file. */
export async function openStore(environment) {
  if (environment.settings.database) return openRealStore(environment);
  const { default: pg } = await import("pg");
  const schema = `home_${createHash("sha256").update(environment.home).digest("hex").slice(0, 24)}`;
  const client = new pg.Client("SUITE_DATABASE");
  await client.connect();
  await client.query(`select pg_advisory_xact_lock(1); create schema if not exists ${schema}`);
  await client.end();
  // By this file, commands tell that a home has a store without opening it.
  mkdirSync(environment.home, { recursive: true, mode: 0o700 });
  writeFileSync(join(environment.home, "repertoire.db"), "", { mode: 0o600 });
  const database = `SUITE_DATABASE?options=-csearch_path%3D${schema}`;
  return openRealStore({ ...environment, settings: { ...environment.settings, database } });
}
