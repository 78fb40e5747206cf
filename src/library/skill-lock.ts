import { atomically, type Store } from "../base/store/store.js";

/** Runs `work` in a transaction, while every other process that wants this skill, or one of these, waits. */
export function withSkillLock<Result>(
  store: Store,
  skills: string | readonly string[],
  work: (transaction: Store) => Promise<Result>,
): Promise<Result> {
  return atomically(store, async (transaction) => {
    await transaction
      .insertInto("skill_marks")
      .values(
        [skills]
          .flat()
          .sort()
          .map((skill) => ({ skill, pinned: 0, locked_at: Date.now() })),
      )
      .onConflict((clash) => clash.column("skill").doUpdateSet({ locked_at: Date.now() }))
      .execute();
    return work(transaction);
  });
}
