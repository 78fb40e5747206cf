import { batchesOf } from "../base/collections.js";
import { atomically, type Store } from "../base/store/store.js";
import type { RoutedRequest } from "./task.js";

/** Stores requests that `prepareRequest` made. One whose id is already there is left as it is. */
export async function saveRequests(store: Store, requests: readonly RoutedRequest[]): Promise<void> {
  // In one order, or two deliveries of the same requests could deadlock.
  const ordered = requests.toSorted((one, other) => (one.id < other.id ? -1 : 1));
  await atomically(store, async (transaction) => {
    for (const batch of batchesOf(ordered)) {
      const rows = batch.map(({ id, at, request, loaded, candidates, tokens, listingTokens, source, session }) => ({
        id,
        at,
        request,
        loaded: JSON.stringify(loaded),
        candidates: JSON.stringify(candidates),
        tokens: tokens ?? null,
        listing_tokens: listingTokens ?? null,
        source,
        session: session ?? null,
      }));
      await transaction
        .insertInto("requests")
        .values(rows)
        .onConflict((clash) => clash.doNothing())
        .execute();
      const loads = batch.flatMap(({ id, at, loaded }) => loaded.map((skill) => ({ request_id: id, skill, at })));
      for (const some of batchesOf(loads)) {
        await transaction
          .insertInto("request_skills")
          .values(some)
          .onConflict((clash) => clash.doNothing())
          .execute();
      }
    }
  });
}

/** Newest first. */
export async function recentRequests(store: Store, limit: number): Promise<RoutedRequest[]> {
  const rows = await store.selectFrom("requests").selectAll().orderBy("at", "desc").limit(limit).execute();
  return rows.map((row) => ({
    id: row.id,
    at: row.at,
    request: row.request,
    loaded: JSON.parse(row.loaded),
    candidates: JSON.parse(row.candidates),
    tokens: row.tokens ?? undefined,
    listingTokens: row.listing_tokens ?? undefined,
    source: row.source,
    session: row.session ?? undefined,
  }));
}
