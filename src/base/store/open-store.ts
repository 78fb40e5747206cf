import { closeSync, existsSync, openSync } from "node:fs";
import { type Dialect, Kysely } from "kysely";
import { messageOf, RepertoireError } from "../errors.js";
import { makePrivateFolder } from "../files.js";
import type { Environment } from "../settings/environment.js";
import { databaseFile } from "./database-file.js";
import { migrate } from "./migrate.js";
import type { Store, Tables } from "./store.js";

/** Opens the `database` setting's PostgreSQL, or else the SQLite file in the home, and brings its tables up to date. */
export async function openStore(environment: Pick<Environment, "home" | "settings" | "notice">): Promise<Store> {
  const url = environment.settings.database;
  const file = databaseFile(environment.home);
  const store = new Kysely<Tables>({
    dialect: url ? await postgres(environment) : await sqlite(environment.home, file),
  });
  try {
    await migrate(store);
    return store;
  } catch (cause) {
    await store.destroy().catch(() => undefined);
    if (cause instanceof RepertoireError) throw cause;
    const name = url ? "the PostgreSQL database" : file;
    throw new RepertoireError("failed", `Cannot open ${name}: ${messageOf(cause)}`, { cause });
  }
}

async function postgres({ settings, notice }: Pick<Environment, "settings" | "notice">): Promise<Dialect> {
  const { database: url, databaseConnections } = settings;
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new RepertoireError("invalid", 'The "database" setting must be a URL that starts with postgres://.');
  }
  const { postgresDialect } = await import("./postgres.js");
  return postgresDialect(url, databaseConnections, (error) =>
    notice(`Lost a connection to PostgreSQL: ${error.message}`),
  );
}

async function sqlite(home: string, file: string): Promise<Dialect> {
  makePrivateFolder(home);
  // SQLite would make the file readable by everyone. Closing a file that it has open would drop its locks.
  if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  const { sqliteDialect } = await import("./sqlite.js");
  return sqliteDialect(file);
}
