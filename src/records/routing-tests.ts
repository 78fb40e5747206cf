import { contentHash } from "../base/hash.js";
import { redact } from "../base/redact.js";
import { fromRow } from "../base/store/rows.js";
import type { Store } from "../base/store/store.js";
import { upsert } from "../base/store/store.js";

/** A request for which a person said which skill is right. `eval` runs them all. */
export interface RoutingTest {
  readonly id: string;
  readonly query: string;
  /** Skill names. Empty if none should load. */
  readonly expected: readonly string[];
  readonly at: number;
  readonly actor: string;
}

/** A later word on the same request replaces the earlier one. Secrets are removed. */
export async function saveRoutingTest(store: Store, test: Omit<RoutingTest, "id" | "at">): Promise<RoutingTest> {
  const query = redact(test.query);
  const saved = { ...test, query, id: contentHash(query), at: Date.now() };
  await upsert(store, "routing_tests", "id", [saved]);
  return saved;
}

export async function findRoutingTest(store: Store, query: string): Promise<RoutingTest | undefined> {
  const id = contentHash(redact(query));
  const row = await store.selectFrom("routing_tests").selectAll().where("id", "=", id).executeTakeFirst();
  return row && fromRow("routing_tests", row);
}

/** Oldest first. */
export async function routingTests(store: Store): Promise<RoutingTest[]> {
  const rows = await store.selectFrom("routing_tests").selectAll().orderBy("at").execute();
  return rows.map((row) => fromRow("routing_tests", row));
}
