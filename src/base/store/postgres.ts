import { type Dialect, PostgresDialect, PostgresQueryCompiler, type QueryCompiler } from "kysely";
import pg from "pg";
import { storable } from "./rows.js";

export function postgresDialect(url: string, max: number, onLostConnection: (error: Error) => void): Dialect {
  // Counts and sums come back as numbers, as they do from SQLite.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({ connectionString: url, types, max, connectionTimeoutMillis: 10_000, keepAlive: true });
  pool.on("error", onLostConnection);
  // A connection that breaks while in use fails its query; unheard, the event would also end the process.
  pool.on("connect", (client) => client.on("error", () => undefined));

  return new (class extends PostgresDialect {
    override createQueryCompiler(): QueryCompiler {
      return new StorableCompiler();
    }
  })({ pool });
}

class StorableCompiler extends PostgresQueryCompiler {
  protected override addParameter(parameter: unknown): void {
    super.addParameter(storable(parameter));
  }
}
