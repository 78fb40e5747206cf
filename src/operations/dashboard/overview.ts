import { sql } from "kysely";
import { z } from "zod";
import { DAY_MS } from "../../base/time.js";
import { defineOperation } from "../operation.js";
import { affordable } from "./affordable.js";
import { librarySummary, needsAttention, RECENT_DAYS } from "./skill-rows.js";

const UNREADABLE_SHOWN = 20;
const COUNT = sql<number>`count(*)`.as("count");

/** Oldest first. A day is the 24 hours up to this time of day, so that no time zone is needed. */
const requestsByDay = affordable(async (workspace): Promise<number[]> => {
  const store = await workspace.store();
  const counts: number[] = [];
  const now = Date.now();
  for (let from = now - RECENT_DAYS * DAY_MS; from < now; from += DAY_MS) {
    const day = store
      .selectFrom("requests")
      .select(COUNT)
      .where("at", ">", from)
      .where("at", "<=", from + DAY_MS);
    counts.push((await day.executeTakeFirstOrThrow()).count);
  }
  return counts;
});

export const overview = defineOperation({
  name: "dashboard/overview",
  summary: "Sum up the library, and its use in the last 14 days.",
  role: "agent",
  input: z.object({}),
  async run(workspace) {
    const { size, diagnostics } = await workspace.catalog.current();
    const { rows, successRate } = await librarySummary(workspace);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return {
      skills: size,
      needAttention: [...rows.values()].filter(needsAttention).length,
      unreadable: { total: errors.length, files: errors.slice(0, UNREADABLE_SHOWN) },
      successRate,
      requestsByDay: await requestsByDay(workspace),
    };
  },
});

export const waiting = defineOperation({
  name: "dashboard/waiting",
  summary: "Count the open proposals, and the runs that moved in the last day.",
  role: "agent",
  input: z.object({}),
  async run(workspace) {
    const store = await workspace.store();
    const proposals = store.selectFrom("proposals").select(COUNT).where("status", "=", "open");
    const runs = store.selectFrom("runs").select(COUNT).where("status", "=", "active");
    return {
      openProposals: (await proposals.executeTakeFirstOrThrow()).count,
      activeRuns: (await runs.where("updated_at", ">", Date.now() - DAY_MS).executeTakeFirstOrThrow()).count,
    };
  },
});
