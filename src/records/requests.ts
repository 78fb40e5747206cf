import type { SelectQueryBuilder } from "kysely";
import { fromRow } from "../base/store/rows.js";
import { atomically, countRows, insertNew, type Store, type Tables } from "../base/store/store.js";
import type { RoutedRequest } from "./task.js";

/** Stores requests that `prepareRequest` made. One whose id is already there only adds its loads and what it spared. */
export async function saveRequests(store: Store, requests: readonly RoutedRequest[]): Promise<void> {
  // In one order, or two deliveries of the same requests could deadlock.
  const ordered = requests.toSorted((one, other) => Number(one.id > other.id) - Number(one.id < other.id));
  const loads = ordered.flatMap(({ id, at, loaded }) => loaded.map((skill) => ({ requestId: id, skill, at })));
  await atomically(store, async (transaction) => {
    await insertNew(transaction, "requests", ordered);
    await insertNew(transaction, "request_skills", loads);
    for (const { id, sparedTokens } of ordered.filter(({ sparedTokens }) => sparedTokens)) {
      await transaction.updateTable("requests").set({ spared_tokens: sparedTokens }).where("id", "=", id).execute();
    }
  });
}

export interface RequestFilter {
  readonly session?: string;
  /** Only those for which the skill with this key was loaded or offered. */
  readonly skill?: string;
  /** Only requests before this time. */
  readonly before?: number;
  /** Only those for which a skill was loaded or offered. */
  readonly withSkills?: boolean;
  /** How many to skip. */
  readonly offset?: number;
}

function requestsMatching(
  store: Store,
  { session, skill, before, withSkills }: RequestFilter,
): SelectQueryBuilder<Tables, "requests", object> {
  let query = store.selectFrom("requests");
  if (session !== undefined) query = query.where("session", "=", session);
  if (before !== undefined) query = query.where("at", "<", before);
  const loads = store.selectFrom("request_skills").select("request_id");
  if (skill !== undefined) {
    return query.where((is) => {
      // Unlike LIKE, this needs no escaping, and heeds case in both databases.
      const others = is.fn<string>("replace", ["offered", is.val(JSON.stringify(skill)), is.val("")]);
      return is.or([is("offered", "<>", others), is("id", "in", loads.where("skill", "=", skill))]);
    });
  }
  if (!withSkills) return query;
  return query.where((is) => is.or([is("offered", "!=", "[]"), is("id", "in", loads)]));
}

/** Newest first. */
export async function recentRequests(
  store: Store,
  limit: number,
  filter: RequestFilter = {},
): Promise<RoutedRequest[]> {
  const ordered = requestsMatching(store, filter).selectAll().orderBy("at", "desc").orderBy("seq", "desc");
  return (
    await ordered
      .limit(limit)
      .offset(filter.offset ?? 0)
      .execute()
  ).map((row) => fromRow("requests", row));
}

export const countRequests = (store: Store, filter: RequestFilter): Promise<number> =>
  countRows(requestsMatching(store, filter));

export interface TokenBalance {
  /** The requests for which Repertoire compiled the context, and so knows its cost. */
  readonly measuredRequests: number;
  readonly tokensSent: number;
  /** What shrinking the hosts' own listings took out. */
  readonly tokensSpared: number;
  /** The net change against what the hosts would have sent. Negative where we added more than we took out. */
  readonly tokensSaved: number;
  /** What listing every name and description with each measured request would have cost. */
  readonly listingTokens: number;
}

/** Text counts once, when it enters a context, however many model calls then read it. */
export async function tokenBalance(store: Store, since: number): Promise<TokenBalance> {
  const { count, sent, spared, listing } = await store
    .selectFrom("requests")
    .where("at", ">=", since)
    .select(({ fn }) => [
      fn.count<number>("tokens").as("count"),
      fn.sum<number | null>("tokens").as("sent"),
      fn.sum<number | null>("spared_tokens").as("spared"),
      fn.sum<number | null>("listing_tokens").as("listing"),
    ])
    .executeTakeFirstOrThrow();
  const [tokensSent, tokensSpared, listingTokens] = [sent ?? 0, spared ?? 0, listing ?? 0];
  return { measuredRequests: count, tokensSent, tokensSpared, tokensSaved: tokensSpared - tokensSent, listingTokens };
}
