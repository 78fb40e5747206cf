import { sql } from "kysely";
import { textOf } from "../../base/errors.js";
import { engineOf } from "../../base/store/engine.js";
import type { Store } from "../../base/store/store.js";
import { countWithText } from "../../records/usage.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "./messages.js";

/** Writing the tables anew holds up other processes. Less space than this is left for new records to fill. */
const WORTHWHILE_SHARE = 0.1;

const REWRITING = {
  // Its copy of the database would be kept in memory.
  sqlite: [sql`pragma temp_store = file`, sql`vacuum`, sql`pragma temp_store = default`],
  // While it waits for its lock, as behind a backup, every other query waits for it.
  postgres: [sql`set lock_timeout = '2s'`, sql`vacuum full tasks, requests`, sql`reset lock_timeout`],
} as const;

/** Gives the disk back the space that so many tasks and requests took before they were erased. */
export async function freeSpace({ notice }: Workspace, store: Store, erased: number): Promise<void> {
  if (erased > 0 && erased >= WORTHWHILE_SHARE * (erased + (await countWithText(store)))) {
    await rewrite(store).catch((error: unknown) => notice(messages.spaceKept({ problem: textOf(error) })));
  }
  if (engineOf(store) === "postgres") return;
  // SQLite overwrites what is deleted, but its log still holds the pages as they were.
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(store);
  if (rows[0]?.busy) notice(messages.logKept());
}

function rewrite(store: Store): Promise<void> {
  const [prepare, vacuum, reset] = REWRITING[engineOf(store)];
  return store.connection().execute(async (connection) => {
    await prepare.execute(connection);
    await vacuum.execute(connection).finally(() => reset.execute(connection));
  });
}
