import { contentHash } from "../base/hash.js";
import { redact } from "../base/redact.js";
import type { Store } from "../base/store/store.js";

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
  const row = { ...saved, expected: JSON.stringify(saved.expected) };
  await store
    .insertInto("routing_tests")
    .values(row)
    .onConflict((clash) => clash.column("id").doUpdateSet(row))
    .execute();
  return saved;
}

export async function findRoutingTest(store: Store, query: string): Promise<RoutingTest | undefined> {
  const id = contentHash(redact(query));
  const row = await store.selectFrom("routing_tests").selectAll().where("id", "=", id).executeTakeFirst();
  return row && { ...row, expected: JSON.parse(row.expected) };
}

/** Oldest first. */
export async function routingTests(store: Store): Promise<RoutingTest[]> {
  const rows = await store.selectFrom("routing_tests").selectAll().orderBy("at").execute();
  return rows.map((row) => ({ ...row, expected: JSON.parse(row.expected) }));
}
