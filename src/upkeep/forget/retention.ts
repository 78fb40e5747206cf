import { fromRow, type RecordOf } from "../../base/store/rows.js";
import { insertNew, type Store } from "../../base/store/store.js";
import { DAY_MS } from "../../base/time.js";
import { lastSeq } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";

/**
 * Once a day, removes the text that has been stored for longer than the `retentionDays` setting.
 * Time counts from storing, so that old transcripts are not forgotten the moment they are imported.
 */
export async function applyRetention(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const now = Date.now();
  if (await firstDayAfter(store, now - DAY_MS)) return;

  const today = { at: now, taskSeq: await lastSeq(store, "tasks"), requestSeq: await lastSeq(store, "requests") };
  const { retentionDays } = workspace.settings;
  const before = now - retentionDays * DAY_MS;
  // The first call after a day writes a new row, so all that a row adds was stored within a day of the row before it.
  const expired = (await firstDayAfter(store, before - DAY_MS)) ?? today;
  if (retentionDays > 0 && expired.taskSeq + expired.requestSeq > 0) {
    const { erase } = await import("./forget.js");
    await erase(workspace, { before, storedUpTo: { tasks: expired.taskSeq, requests: expired.requestSeq } });
  }
  await insertNew(store, "retention_marks", [today]);
}

async function firstDayAfter(store: Store, time: number): Promise<RecordOf<"retention_marks"> | undefined> {
  const row = await store
    .selectFrom("retention_marks")
    .selectAll()
    .where("at", ">", time)
    .orderBy("at")
    .limit(1)
    .executeTakeFirst();
  return row && fromRow("retention_marks", row);
}
