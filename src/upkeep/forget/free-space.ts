import { sql } from "kysely";
import { textOf } from "../../base/errors.js";
import { engineOf } from "../../base/store/engine.js";
import type { Store } from "../../base/store/store.js";
import { countWithText } from "../../records/usage.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "./messages.js";

/** Writing the tables anew holds up other processes. Less space than this is left for new records to fill. */
const WORTHWHILE_SHARE = 0.1;

/** Gives the disk back the space that so many tasks and requests took before they were erased. */
export async function freeSpace({ notice }: Workspace, store: Store, erased: number): Promise<void> {
  const onPostgres = engineOf(store) === "postgres";
  if (erased > 0 && erased >= WORTHWHILE_SHARE * (erased + (await countWithText(store)))) {
    await (onPostgres ? rewriteTables(store) : sql`vacuum`.execute(store)).catch((error: unknown) =>
      notice(messages.spaceKept({ problem: textOf(error) })),
    );
  }
  if (onPostgres) return;
  // SQLite overwrites what is deleted, but its log still holds the pages as they were.
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(store);
  if (rows[0]?.busy) notice(messages.logKept());
}

function rewriteTables(store: Store): Promise<void> {
  return store.connection().execute(async (connection) => {
    // While it waits for its lock, as behind a backup, every other query waits for it.
    await sql`set lock_timeout = '2s'`.execute(connection);
    try {
      await sql`vacuum full tasks, requests`.execute(connection);
    } finally {
      await sql`reset lock_timeout`.execute(connection);
    }
  });
}
