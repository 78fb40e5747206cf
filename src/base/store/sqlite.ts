import { setTimeout as sleep } from "node:timers/promises";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type SqliteDatabase,
  SqliteDialect,
  SqliteDriver,
  type SqliteStatement,
} from "kysely";
import Database from "libsql";
import { codeOf, messageOf, RepertoireError } from "../errors.js";
import { storable } from "./rows.js";

const LOCK_WAIT_MS = 60_000;
const CACHED_STATEMENTS = 200;

export function sqliteDialect(file: string): Dialect {
  const config = { database: (): Promise<SqliteDatabase> => connect(file) };
  return new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new WriteLockingDriver(config);
    }
  })(config);
}

/** A transaction that reads and then writes fails at once if another process wrote in between, unless it locks first. */
class WriteLockingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await whenUnlocked(() => connection.executeQuery(CompiledQuery.raw("begin immediate")));
  }
}

/** Waits between tries without blocking, as the lock's holder may be another connection of this very process. */
async function whenUnlocked<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
  const deadline = Date.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!codeOf(error)?.startsWith("SQLITE_BUSY") || Date.now() > deadline) throw error;
      await sleep(5 + Math.random() * 20);
    }
  }
}

const READ_ONLY = "or its folder is read-only";
const DAMAGED = "is damaged. Move it away, and then run `repertoire restore-backup` or start afresh";
/** By SQLite's primary result code, as the driver has no name for some of the extended ones. */
const EXPLANATIONS: Readonly<Record<number, string>> = {
  8: READ_ONLY,
  10: "cannot be used: its disk is full or failing",
  11: DAMAGED,
  13: "cannot be written, as its disk is full",
  14: READ_ONLY,
  26: DAMAGED,
};

/** SQLite's own messages name neither the file nor what would help. */
function explained<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const explanation = EXPLANATIONS[((cause as { rawCode?: number }).rawCode ?? 0) & 0xff];
    if (!explanation) throw cause;
    throw new RepertoireError("failed", `${file} ${explanation} (${messageOf(cause)}).`, { cause });
  }
}

async function connect(file: string): Promise<SqliteDatabase> {
  const database = new Database(file);
  database.exec("pragma busy_timeout = 10000");
  await whenUnlocked(() => explained(file, () => database.exec("pragma journal_mode = wal")));
  // With `full`, a commit returns only once it is on the disk, so what was acknowledged outlives a power failure.
  database.exec("pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on");

  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => database.close(),
    get inTransaction(): boolean {
      return database.inTransaction;
    },
    prepare(sql) {
      let statement = statements.get(sql);
      if (!statement) {
        if (statements.size >= CACHED_STATEMENTS) statements.clear();
        const prepared = explained(file, () => database.prepare(sql));
        statement = {
          reader: prepared.reader,
          all: (values) => explained(file, () => prepared.all(values.map(storable))),
          run: (values) => explained(file, () => prepared.run(values.map(storable))),
          iterate: (values) => prepared.iterate(values.map(storable)),
        };
        statements.set(sql, statement);
      }
      return statement;
    },
  };
}
