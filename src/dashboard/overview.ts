import { sql } from "kysely";
import { DAY_MS } from "../base/time.js";
import type { Diagnostic } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";
import { cachedSummary } from "./cached-summary.js";
import { librarySummary, needsAttention, RECENT_DAYS } from "./skill-rows.js";

const UNREADABLE_SHOWN = 20;
const COUNT = sql<number>`count(*)`.as("count");

/** Oldest first. A day is the 24 hours up to this time of day, so that no time zone is needed. */
const requestsByDay = cachedSummary(async (workspace): Promise<number[]> => {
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

export interface Overview {
  readonly skills: number;
  readonly needAttention: number;
  readonly unreadable: { readonly total: number; readonly files: readonly Diagnostic[] };
  readonly successRate: number | null;
  readonly requestsByDay: readonly number[];
}

export async function libraryOverview(workspace: Workspace): Promise<Overview> {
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
}

export async function countWaiting(workspace: Workspace): Promise<{ openProposals: number; activeRuns: number }> {
  const store = await workspace.store();
  const proposals = store.selectFrom("proposals").select(COUNT).where("status", "=", "open");
  const runs = store.selectFrom("runs").select(COUNT).where("status", "=", "active");
  return {
    openProposals: (await proposals.executeTakeFirstOrThrow()).count,
    activeRuns: (await runs.where("updated_at", ">", Date.now() - DAY_MS).executeTakeFirstOrThrow()).count,
  };
}
