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
import type Database from "libsql";
import { codeOf, failed, messageOf, tryOr } from "../errors.js";
import { loadLibsql } from "./libsql.js";
import { messages } from "./open-messages.js";
import { storable } from "./rows.js";

const LOCK_WAIT_MS = 60_000;
const CACHED_STATEMENTS = 200;

export function sqliteDialect(file: string): Dialect {
  const Connection = loadLibsql((problem) => messages.noDriver({ problem }));
  const config = { database: (): Promise<SqliteDatabase> => connect(Connection, file) };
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

/** By SQLite's primary result code, as the driver has no name for some of the extended ones. */
const EXPLANATIONS: Readonly<Record<number, typeof messages.readOnly>> = {
  8: messages.readOnly,
  10: messages.diskFailing,
  11: messages.damaged,
  13: messages.diskFull,
  14: messages.readOnly,
  26: messages.damaged,
};

/** SQLite's own messages name neither the file nor what would help. */
function explained<Result>(file: string, work: () => Result): Result {
  try {
    return work();
  } catch (cause) {
    const explanation = EXPLANATIONS[((cause as { rawCode?: number }).rawCode ?? 0) & 0xff];
    if (!explanation) throw cause;
    throw failed(explanation({ path: file, problem: messageOf(cause) }), { cause });
  }
}

async function connect(Connection: typeof Database, file: string): Promise<SqliteDatabase> {
  const database = new Connection(file);
  // A task's row would leave a quarter of a 4 KB page empty. Only a new file takes this size.
  database.exec("pragma busy_timeout = 10000; pragma page_size = 1024");
  await whenUnlocked(() => explained(file, () => database.exec("pragma journal_mode = wal")));
  // The log would stay as large as its largest transaction.
  database.exec("pragma journal_size_limit = 1048576");
  // With `full`, a commit returns only once it is on the disk, so what was acknowledged outlives a power failure.
  database.exec("pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on");

  const statements = new Map<string, SqliteStatement>();
  return {
    close() {
      // The driver keeps the file open until its statements are collected, so SQLite does not empty the log itself.
      tryOr(() => database.exec("pragma busy_timeout = 0; pragma wal_checkpoint(truncate)"), undefined);
      database.close();
    },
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
