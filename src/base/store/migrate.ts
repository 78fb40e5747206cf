import { type Kysely, sql } from "kysely";
import { RepertoireError } from "../errors.js";
import { engineOf, tableNames } from "./engine.js";
import type { Migration } from "./migration.js";
import { core } from "./migrations/core.js";
import { reflection } from "./migrations/reflection.js";
import { runs } from "./migrations/runs.js";
import { server } from "./migrations/server.js";
import { team } from "./migrations/team.js";
import { transcripts } from "./migrations/transcripts.js";
import { verification } from "./migrations/verification.js";

/** Applied in this order, each once. */
const migrations: Readonly<Record<string, Migration>> = {
  core,
  reflection,
  verification,
  runs,
  server,
  transcripts,
  team,
};

export const isKnownMigration = (name: string): boolean => Object.hasOwn(migrations, name);

type Ledger = Kysely<{ migrations: { name: string; at: number } }>;

/** Kysely's own migrator takes no lock on SQLite, so processes that start together would collide. */
export async function migrate(ledger: Ledger): Promise<void> {
  const engine = engineOf(ledger);
  const started = (await tableNames(ledger)).includes("migrations");
  if (started && (await pending(ledger)).length === 0) return;

  await ledger.transaction().execute(async (transaction) => {
    if (engine === "postgres") await sql`select pg_advisory_xact_lock(hashtext('repertoire'))`.execute(transaction);
    await sql`create table if not exists migrations (name text primary key, at double precision not null)`.execute(
      transaction,
    );
    for (const [name, migration] of await pending(transaction)) {
      await migration(transaction as unknown as Kysely<unknown>, engine);
      await transaction.insertInto("migrations").values({ name, at: Date.now() }).execute();
    }
  });
}

async function pending(ledger: Ledger): Promise<[string, Migration][]> {
  const applied = (await ledger.selectFrom("migrations").select("name").execute()).map(({ name }) => name);
  const unknown = applied.find((name) => !isKnownMigration(name));
  if (unknown) {
    throw new RepertoireError(
      "failed",
      `The database was written by a newer release of Repertoire (it has the migration "${unknown}"). Upgrade Repertoire to open it; nothing was changed.`,
    );
  }
  return Object.entries(migrations).filter(([name]) => !applied.includes(name));
}
