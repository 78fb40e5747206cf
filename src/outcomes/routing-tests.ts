import type { Store } from "../store/store.js";
import { contentHash } from "../support/hash.js";

/** A request for which a person said which skill is right. `eval` runs them all. */
export interface RoutingTest {
  readonly id: string;
  readonly query: string;
  /** Skill names. Empty if none should load. */
  readonly expected: readonly string[];
  readonly at: number;
  readonly actor: string;
}

/** A later word on the same request replaces the earlier one. `query` must be free of secrets. */
export async function saveRoutingTest(store: Store, test: Omit<RoutingTest, "id" | "at">): Promise<RoutingTest> {
  const saved = { ...test, id: contentHash(test.query), at: Date.now() };
  const row = { ...saved, expected: JSON.stringify(saved.expected) };
  await store
    .insertInto("routing_tests")
    .values(row)
    .onConflict((clash) => clash.column("id").doUpdateSet(row))
    .execute();
  return saved;
}

/** Oldest first. */
export async function routingTests(store: Store): Promise<RoutingTest[]> {
  const rows = await store.selectFrom("routing_tests").selectAll().orderBy("at").execute();
  return rows.map((row) => ({ ...row, expected: JSON.parse(row.expected) }));
}
