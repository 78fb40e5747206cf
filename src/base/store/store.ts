import type { Kysely } from "kysely";
import type { CoreTables } from "./tables/core.js";
import type { ReflectionTables } from "./tables/reflection.js";
import type { RunTables } from "./tables/runs.js";
import type { ServerTables } from "./tables/server.js";
import type { TeamTables } from "./tables/team.js";
import type { TranscriptTables } from "./tables/transcripts.js";
import type { VerificationTables } from "./tables/verification.js";

/** Each feature's file in tables/ describes its own. */
export interface Tables
  extends CoreTables,
    ReflectionTables,
    VerificationTables,
    RunTables,
    ServerTables,
    TeamTables,
    TranscriptTables {}

/**
 * SQLite or PostgreSQL, or a transaction on either. SQL is written once for both, so columns are `text`,
 * `integer` or `double precision`: times are milliseconds, flags are 0 or 1, and structures are JSON text.
 */
export type Store = Kysely<Tables>;

/** Runs `work` in a transaction, or in the caller's if there is one. */
export function atomically<Result>(store: Store, work: (store: Store) => Promise<Result>): Promise<Result> {
  return store.isTransaction ? work(store) : store.transaction().execute(work);
}
