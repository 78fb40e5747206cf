import type { Store } from "../../base/store/store.js";
import { withSkillLock } from "../../library/skill-lock.js";
import type { Plan, Question } from "./plan.js";
import { taskHash } from "./trial.js";

/**
 * The share of the error rate that the n-th candidate against one baseline may use: 1/2, 1/6, 1/12 and so on.
 * They add up to 1, so any number of retries together are as unlikely to pass by luck as a single try would be.
 */
export const shareOfAlpha = (attempt: number): number => 1 / (attempt * (attempt + 1));

/** Counts this experiment among the tries against its parent or, for a new skill under any name, at its tasks. */
export function takeAttempt(store: Store, { key, parent }: Question, plan: Plan): Promise<number> {
  return withSkillLock(store, parent ? key : "", async (transaction) => {
    const tries = await transaction
      .selectFrom("experiments")
      .select(["id", "attempt", "plan"])
      .where("baseline", "=", parent ?? "")
      .where("attempt", "is not", null)
      .execute();
    const own = tries.find(({ id }) => id === plan.id)?.attempt;
    if (own) return own;
    const tasks = new Set(plan.gate.map(taskHash));
    const rivals = tries.filter(
      (other) => parent || (JSON.parse(other.plan) as Plan).gate.some((task) => tasks.has(task)),
    );
    const attempt = 1 + rivals.reduce((most, other) => Math.max(most, other.attempt ?? 0), 0);
    await transaction.updateTable("experiments").set({ attempt }).where("id", "=", plan.id).execute();
    return attempt;
  });
}

/** For an experiment that saw no result, and so had no chance to be lucky. */
export async function releaseAttempt(store: Store, { id }: Plan): Promise<void> {
  await store.updateTable("experiments").set({ attempt: null }).where("id", "=", id).execute();
}
