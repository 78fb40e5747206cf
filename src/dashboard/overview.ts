import { countRows } from "../base/store/store.js";
import { DAY_MS } from "../base/time.js";
import { listedIn } from "../library/names.js";
import { countRecords } from "../records/usage.js";
import type { Diagnostic } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";
import { cachedSummary, librarySummary, needsAttention, RECENT_DAYS } from "./skill-rows.js";

const FILES_SHOWN = 20;

/** Oldest first. A day is the 24 hours up to this time of day, so that no time zone is needed. */
const requestsByDay = cachedSummary(async (workspace): Promise<number[]> => {
  const store = await workspace.store();
  const counts: number[] = [];
  const end = Date.now() + 1;
  for (let from = end - RECENT_DAYS * DAY_MS; from < end; from += DAY_MS) {
    counts.push(await countRecords(store, "requests", from, from + DAY_MS));
  }
  return counts;
});

export interface SomeFiles {
  readonly total: number;
  readonly files: readonly Diagnostic[];
}

const someFiles = (all: readonly Diagnostic[]): SomeFiles => ({ total: all.length, files: all.slice(0, FILES_SHOWN) });

export interface Overview {
  readonly skills: number;
  readonly needAttention: number;
  readonly unreadable: SomeFiles;
  /** Skills that do not load because another has their name. */
  readonly hidden: SomeFiles;
  readonly successRate: number | null;
  readonly requestsByDay: readonly number[];
}

export async function libraryOverview(workspace: Workspace): Promise<Overview> {
  const { size, diagnostics } = await workspace.catalog.current();
  const { rows, successRate } = await librarySummary(workspace);
  return {
    skills: size,
    needAttention: [...rows.values()].filter(needsAttention).length,
    unreadable: someFiles(diagnostics.filter(({ severity }) => severity === "error")),
    hidden: someFiles(diagnostics.filter(({ shadowedBy }) => shadowedBy)),
    successRate,
    requestsByDay: await requestsByDay(workspace),
  };
}

export async function countWaiting(workspace: Workspace): Promise<{ openProposals: number; activeRuns: number }> {
  const store = await workspace.store();
  const active = store.selectFrom("runs").where("status", "=", "active");
  const open = await store.selectFrom("proposals").select("skill").where("status", "=", "open").execute();
  return {
    openProposals: open.map(({ skill }) => skill).filter(listedIn(workspace)).length,
    activeRuns: await countRows(active.where("updated_at", ">", Date.now() - DAY_MS)),
  };
}
