import type { Generated } from "kysely";

export interface VerificationTables {
  proposals: {
    id: string;
    at: number;
    updated_at: number;
    skill: string;
    name: string;
    folder: string;
    parent: string | null;
    candidate: string;
    /** The `seq` of the skill's latest change when the proposal was opened. */
    after_change: number;
    origin: string;
    idea: string | null;
    summary: string;
    root_cause: string | null;
    /** JSON lists of task ids. */
    evidence: string;
    related: string;
    status: "open" | "probation" | "registered" | "rejected" | "rolled-back" | "outdated";
    verdict: "accept" | "reject" | "undecided";
    reason: string;
    tried: number;
    /** JSON of `Comparison`. */
    gate: string | null;
    /** JSON of `{since, share}`. */
    probation: string | null;
    actor: string;
  };
  /** Every write to a skill's folder. */
  changes: {
    seq: Generated<number>;
    at: number;
    kind: "register" | "rollback" | "archive" | "restore";
    skill: string;
    folder: string;
    from_version: string | null;
    to_version: string | null;
    machine_made: number;
    proposal: string | null;
    reason: string;
    actor: string;
    /** The home of the process that still has to write the files; null once they are written. */
    unwritten_by: string | null;
  };
  /** Its rows are also the locks that make changes to one skill take turns. */
  skill_marks: { skill: string; pinned: number; locked_at: number };
  /** What fixes the course of one verification, so that it can be taken up again. */
  experiments: {
    id: string;
    /** A hash of the question asked: both versions, the evaluator and any tasks that were given. */
    question: string;
    at: number;
    skill: string;
    /** The version that the candidate is measured against; empty for "no skill". */
    baseline: string;
    evaluator: string;
    /** JSON of `Plan`. */
    plan: string;
    /** Its place among the candidates that met the gate against this baseline; null until it does. */
    attempt: number | null;
    settled: number;
  };
  trials: {
    experiment: string;
    /** Names one rollout of the experiment, such as `gate/current/000017`. */
    slot: string;
    at: number;
    /** Empty for "no skill". */
    version: string;
    /** A hash of the task's text. */
    task: string;
    /** Null when the evaluator crashed or timed out. */
    score: number | null;
    error: string | null;
  };
}
