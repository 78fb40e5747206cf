import { fromRow } from "../base/store/rows.js";
import { atomically, insertNew, type Store } from "../base/store/store.js";
import type { RoutedRequest } from "./task.js";

/** Stores requests that `prepareRequest` made. One whose id is already there is left as it is. */
export async function saveRequests(store: Store, requests: readonly RoutedRequest[]): Promise<void> {
  // In one order, or two deliveries of the same requests could deadlock.
  const ordered = requests.toSorted((one, other) => (one.id < other.id ? -1 : 1));
  const loads = ordered.flatMap(({ id, at, loaded }) => loaded.map((skill) => ({ requestId: id, skill, at })));
  await atomically(store, async (transaction) => {
    await insertNew(transaction, "requests", ordered);
    await insertNew(transaction, "request_skills", loads);
  });
}

/** Newest first. */
export async function recentRequests(store: Store, limit: number): Promise<RoutedRequest[]> {
  const rows = await store.selectFrom("requests").selectAll().orderBy("at", "desc").limit(limit).execute();
  return rows.map((row) => fromRow("requests", row));
}

/** The requests whose cost is known. */
interface Measured {
  measuredRequests: number;
  tokensSent: number;
  listingTokens: number;
  /** How many of them loaded each skill. */
  readonly loads: Map<string, number>;
}

/** Requests mostly repeat a few lists of skills, so grouping by the list is far quicker than a join. */
export async function measuredRequests(store: Store, since: number): Promise<Measured> {
  const lists = await store
    .selectFrom("requests")
    .where("at", ">=", since)
    .groupBy("loaded")
    .select(({ fn }) => [
      "loaded",
      fn.count<number>("listing_tokens").as("count"),
      fn.sum<number | null>("tokens").as("sent"),
      fn.sum<number | null>("listing_tokens").as("listing"),
    ])
    .execute();
  const total: Measured = { measuredRequests: 0, tokensSent: 0, listingTokens: 0, loads: new Map() };
  for (const { loaded, count, sent, listing } of lists) {
    total.measuredRequests += count;
    total.tokensSent += sent ?? 0;
    total.listingTokens += listing ?? 0;
    for (const skill of JSON.parse(loaded) as string[]) total.loads.set(skill, (total.loads.get(skill) ?? 0) + count);
  }
  return total;
}
