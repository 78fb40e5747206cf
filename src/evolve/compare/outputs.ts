import { redactWithin } from "../../base/redact.js";
import { fromRow } from "../../base/store/rows.js";
import { type Store, upsert } from "../../base/store/store.js";
import type { Proposal } from "../register/proposals.js";
import type { TaskReport } from "./task-reports.js";

const TASKS_KEPT = 20;
const LONGEST_TASK = 2_000;

/** Keeps the first of a verification's reports for the proposal's reviewers. */
export async function keepOutputs(
  store: Store,
  { id, key, candidate }: Proposal,
  reports: readonly TaskReport[],
): Promise<void> {
  const tasks = reports
    .slice(0, TASKS_KEPT)
    .map((report) => ({ ...report, task: redactWithin(report.task, LONGEST_TASK) }));
  await upsert(store, "outputs", "proposal", [{ proposal: id, skill: key, candidate, at: Date.now(), tasks }]);
}

/** None once the proposal has another text than the one that was run. */
export async function findOutputs(store: Store, { id, candidate }: Proposal): Promise<TaskReport[]> {
  const own = store.selectFrom("outputs").selectAll().where("proposal", "=", id).where("candidate", "=", candidate);
  const row = await own.executeTakeFirst();
  return row ? fromRow("outputs", row).tasks : [];
}
