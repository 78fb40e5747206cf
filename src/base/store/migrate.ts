import { type Kysely, sql } from "kysely";
import { failed } from "../errors.js";
import { catalogue } from "../messages/catalogue.js";
import { engineOf, tableNames } from "./engine.js";
import { decisions } from "./migrations/decisions.js";
import { format1 } from "./migrations/format-1.js";
import { identity } from "./migrations/identity.js";
import { learning } from "./migrations/learning.js";
import type { Migration } from "./migrations/migration.js";
import { offers } from "./migrations/offers.js";
import { packing } from "./migrations/packing.js";
import { teaching } from "./migrations/teaching.js";
import type { Store } from "./store.js";

const messages = catalogue("migrations", {
  newer: {
    en: 'The database was written by a newer release of Repertoire (it has the migration "{migration}"). Upgrade Repertoire to open it; nothing was changed.',
    zh: "数据库由更新版本的 Repertoire 写入（含有迁移“{migration}”）。请升级 Repertoire 后再打开；未做任何改动。",
  },
});

/** Applied in this order, each once. */
const migrations: Readonly<Record<string, Migration>> = {
  ...format1,
  teaching,
  offers,
  learning,
  identity,
  packing,
  decisions,
};

export const isKnownMigration = (name: string): boolean => Object.hasOwn(migrations, name);

/** Kysely's own migrator takes no lock on SQLite, so processes that start together would collide. */
export async function migrate(store: Store): Promise<void> {
  const engine = engineOf(store);
  const started = (await tableNames(store)).includes("migrations");
  if (started && (await pending(store)).length === 0) return;

  await store.transaction().execute(async (transaction) => {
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

async function pending(store: Store): Promise<[string, Migration][]> {
  const applied = (await store.selectFrom("migrations").select("name").execute()).map(({ name }) => name);
  const unknown = applied.find((name) => !isKnownMigration(name));
  if (unknown) throw failed(messages.newer({ migration: unknown }));
  return Object.entries(migrations).filter(([name]) => !applied.includes(name));
}
