import type { Generated } from "kysely";

export interface RunTables {
  runs: {
    id: string;
    /** The skill's key, and its name as its author wrote it. */
    skill: string;
    name: string;
    version: string;
    task: string;
    session: string | null;
    project: string;
    actor: string;
    status: "active" | "succeeded" | "failed" | "closed";
    failure: string | null;
    /** JSON of `Plan`. */
    plan: string;
    step: number;
    /** JSON of `Note[]`. */
    notes: string;
    /** Grows with every change, so that of two writers one notices the other. */
    revision: number;
    started_at: number;
    updated_at: number;
  };
  /** What an active run has done so far. When it ends, these move to its task. */
  run_actions: {
    seq: Generated<number>;
    run_id: string;
    /** JSON of `Action`. */
    action: string;
  };
}
