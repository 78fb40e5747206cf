import type { Tables } from "../../base/store/store.js";
import { DAY_MS } from "../../base/time.js";
import type { Workspace } from "../../workspace/workspace.js";

/**
 * Once a day, removes the text that has been stored for longer than the `retentionDays` setting.
 * Time counts from storing, so that old transcripts are not forgotten the moment they are imported.
 */
export async function applyRetention(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const now = Date.now();
  const firstMarkAfter = (time: number): Promise<Tables["retention_marks"] | undefined> =>
    store.selectFrom("retention_marks").selectAll().where("at", ">", time).orderBy("at").limit(1).executeTakeFirst();
  if (await firstMarkAfter(now - DAY_MS)) return;

  const lastSeq = async (table: "tasks" | "requests"): Promise<number> => {
    const last = await store.selectFrom(table).select("seq").orderBy("seq", "desc").limit(1).executeTakeFirst();
    return Number(last?.seq ?? 0);
  };
  const today = { at: now, task_seq: await lastSeq("tasks"), request_seq: await lastSeq("requests") };
  const { retentionDays } = workspace.settings;
  const before = now - retentionDays * DAY_MS;
  // What a mark covers was stored within a day of the mark before it, however long the pause between the two.
  const expired = (await firstMarkAfter(before - DAY_MS)) ?? today;
  if (retentionDays > 0 && expired.task_seq + expired.request_seq > 0) {
    const { erase } = await import("./erase.js");
    await erase(workspace, { before, storedUpTo: { tasks: expired.task_seq, requests: expired.request_seq } });
  }
  await store
    .insertInto("retention_marks")
    .values(today)
    .onConflict((clash) => clash.doNothing())
    .execute();
}
