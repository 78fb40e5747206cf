import { sql } from "kysely";
import type { Store } from "../base/store/store.js";
import { lastSeq } from "./tasks.js";

/** A transaction that stays open longer is not waited for. */
const LONGEST_TRANSACTION_MS = 60_000;

interface Poll {
  readonly last: number;
  /** A transaction that began after every writer of a number up to `last`. */
  readonly horizon: number;
  readonly at: number;
}

/**
 * Gives, at each call, the `seq` of the tasks that PostgreSQL has committed since the call before.
 * A lower number can commit after a higher, so numbers are read again until every writer that may hold one has ended.
 */
export async function tailTasks(store: Store): Promise<() => Promise<number[]>> {
  let settled = await lastSeq(store);
  let seen = new Set<number>();
  let polls: Poll[] = [];
  return async () => {
    const { rows } = await sql<{ oldest: number; numbers: number[] | null }>`
      select txid_snapshot_xmin(txid_current_snapshot()) as oldest,
        (select json_agg(seq) from tasks where seq > ${settled}) as numbers`.execute(store);
    const { oldest, numbers } = rows[0]!;
    const fresh = (numbers ?? []).filter((seq) => !seen.has(seq));
    const isOver = (poll: Poll): boolean => poll.horizon < oldest || Date.now() - poll.at > LONGEST_TRANSACTION_MS;
    for (const { last } of polls.filter(isOver)) settled = Math.max(settled, last);
    polls = polls.filter((poll) => !isOver(poll));
    if (fresh.length > 0) {
      const { horizon } = (await sql<{ horizon: number }>`select txid_current() as horizon`.execute(store)).rows[0]!;
      polls.push({ last: fresh.reduce((most, seq) => Math.max(most, seq)), horizon, at: Date.now() });
    }
    seen = new Set(numbers);
    return fresh;
  };
}
