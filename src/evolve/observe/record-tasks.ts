import type { JsonRecord } from "../../base/json-records.js";
import { type ImportCounts, type ImportOptions, importTranscripts } from "../../records/import/import-transcripts.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findProposals } from "../register/proposals.js";
import type { TaskRecord } from "./plain-record.js";
import { type RecordDefaults, tasksFromRecords } from "./read-records.js";

/** An OpenAI-style conversation under `messages`, or an ATIF document. */
type TrajectoryRecord = { readonly messages: readonly unknown[] } | { readonly steps: readonly unknown[] };

export type Recordable = TaskRecord | (TrajectoryRecord & Partial<TaskRecord>);

export interface Recorded {
  readonly recorded: number;
  readonly successes: number;
  readonly failures: number;
  /** Tasks that did not say how they ended. */
  readonly unknown: number;
  /** Tasks that named no skill, and were attributed by routing. */
  readonly inferred: number;
  /** Tasks that named no skill, and that none fits. */
  readonly uncovered: number;
  /** Named skills that the library does not have. Their tasks are kept all the same. */
  readonly unknownSkills: readonly string[];
  readonly ids: readonly string[];
}

/** Stores all of the records or none. */
export async function recordTasks(
  workspace: Workspace,
  records: readonly JsonRecord[],
  defaults: RecordDefaults = {},
): Promise<Recorded> {
  // So that no other project's folder gets a new skill from them. A server's own folder says nothing of a caller's.
  const project = workspace.token || workspace.settings.skills.length > 0 ? undefined : workspace.cwd;
  const tasks = await workspace.record(tasksFromRecords(records, defaults).map((task) => ({ project, ...task })));
  const snapshot = await workspace.catalog.current();
  const named = new Set(tasks.flatMap(({ skills }) => skills.map(({ skill }) => skill)));
  const ended = (how: string): number => tasks.filter(({ outcome }) => outcome === how).length;
  return {
    recorded: tasks.length,
    successes: ended("success"),
    failures: ended("failure"),
    unknown: ended("unknown"),
    inferred: tasks.filter(({ skills }) => skills.some(({ inferred }) => inferred)).length,
    uncovered: tasks.filter(({ skills }) => skills.length === 0).length,
    unknownSkills: [...named].filter((skill) => !snapshot.find(skill)),
    ids: tasks.map(({ id }) => id),
  };
}

export interface Imported extends ImportCounts {
  /** Unverified proposals that repeated corrections led to. */
  readonly proposals: readonly { readonly id: string; readonly skill: string }[];
}

/** Reads what is new in the hosts' transcripts, and names the proposals that came of it. */
export async function importAndPropose(workspace: Workspace, options?: ImportOptions): Promise<Imported> {
  const startedAt = Date.now();
  const counts = await importTranscripts(workspace, options);
  const proposals = (await findProposals(await workspace.store(), { status: "open" }))
    .filter(({ origin, at }) => origin === "correction" && at >= startedAt)
    .map(({ id, skill }) => ({ id, skill }));
  return { ...counts, proposals };
}
