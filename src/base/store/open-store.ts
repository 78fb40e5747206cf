import { closeSync, existsSync, openSync } from "node:fs";
import { type Dialect, Kysely } from "kysely";
import { codeOf, failed, invalid, messageOf, RepertoireError } from "../errors.js";
import { makePrivateFolder } from "../files.js";
import type { Environment } from "../settings/environment.js";
import { databaseFile } from "./database-file.js";
import { migrate } from "./migrate.js";
import { messages } from "./open-messages.js";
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
    const problem = messageOf(cause);
    throw failed(url ? messages.cannotOpenPostgres({ problem }) : messages.cannotOpen({ path: file, problem }), {
      cause,
    });
  }
}

async function postgres({ settings, notice }: Pick<Environment, "settings" | "notice">): Promise<Dialect> {
  const { database: url, databaseConnections } = settings;
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw invalid(messages.badUrl());
  }
  const { postgresDialect } = await import("./postgres.js");
  return postgresDialect(url, databaseConnections, (error) =>
    notice(messages.connectionLost({ problem: error.message })),
  );
}

async function sqlite(home: string, file: string): Promise<Dialect> {
  const dialect = (await import("./sqlite.js")).sqliteDialect(file);
  try {
    makePrivateFolder(home);
    // SQLite would make the file readable by everyone. Closing a file that it has open would drop its locks.
    if (!existsSync(file)) closeSync(openSync(file, "a", 0o600));
  } catch (error) {
    const cause = error instanceof RepertoireError ? error.cause : error;
    const explain = codeOf(cause) === "ENOSPC" ? messages.diskFull : messages.readOnly;
    throw failed(explain({ path: file, problem: messageOf(cause).split(", ")[0] }), { cause });
  }
  return dialect;
}
