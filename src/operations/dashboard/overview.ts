import { sql } from "kysely";
import { z } from "zod";
import type { Store } from "../../store/store.js";
import { defineOperation } from "../operation.js";
import { collectStats } from "../transcripts/stats.js";
import { affordable } from "./affordable.js";
import { needsAttention, skillRows } from "./skill-rows.js";

const DAYS = 14;
const DAY_MS = 86_400_000;
const UNREADABLE_SHOWN = 20;
const COUNT = sql<number>`count(*)`.as("count");

const recentUse = affordable(async (workspace) => {
  const { skills } = await collectStats(workspace, { days: DAYS });
  const successes = skills.reduce((sum, skill) => sum + skill.successes, 0);
  const judged = skills.reduce((sum, skill) => sum + skill.failures, successes);
  return {
    successRate: judged > 0 ? successes / judged : null,
    requestsByDay: await requestsByDay(await workspace.store()),
  };
});

/** Oldest first. A day is the 24 hours up to this time of day, so that no time zone is needed. */
async function requestsByDay(store: Store): Promise<number[]> {
  const counts: number[] = [];
  const now = Date.now();
  for (let from = now - DAYS * DAY_MS; from < now; from += DAY_MS) {
    const day = store
      .selectFrom("requests")
      .select(COUNT)
      .where("at", ">", from)
      .where("at", "<=", from + DAY_MS);
    counts.push((await day.executeTakeFirstOrThrow()).count);
  }
  return counts;
}

export const overview = defineOperation({
  name: "dashboard/overview",
  summary: "Sum up the library, and its use in the last 14 days.",
  role: "agent",
  input: z.object({}),
  async run(workspace) {
    const { size, diagnostics } = await workspace.catalog.current();
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    return {
      skills: size,
      needAttention: [...(await skillRows(workspace)).values()].filter(needsAttention).length,
      unreadable: { total: errors.length, files: errors.slice(0, UNREADABLE_SHOWN) },
      ...(await recentUse(workspace)),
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
