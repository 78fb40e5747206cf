import type { Generated } from "kysely";

export interface CoreTables {
  tasks: {
    /** Grows with every save, so a reader can take up where it left off. */
    seq: Generated<number>;
    id: string;
    at: number;
    task: string;
    /** JSON of `SkillUse[]`; `task_skills` repeats it for look-up by skill. */
    skills: string;
    /** JSON of `Action[]`. */
    actions: string;
    outcome: "success" | "failure" | "unknown";
    outcome_inferred: number;
    environmental: number;
    completion: number | null;
    failure: string | null;
    root_cause: string | null;
    patch: string | null;
    correction: string | null;
    source: string;
    session: string | null;
  };
  /** It repeats what statistics need of the task, so that they are counted from one index. */
  task_skills: {
    task_id: string;
    skill: string;
    version: string | null;
    inferred: number;
    at: number;
    /** A `label` says that the skill was the right one; nothing ran. */
    result: "success" | "failure" | "environmental" | "unknown" | "label";
    outcome_inferred: number;
  };
  requests: {
    seq: Generated<number>;
    id: string;
    at: number;
    request: string;
    /** JSON lists of skill keys. */
    loaded: string;
    candidates: string;
    tokens: number | null;
    listing_tokens: number | null;
    source: string;
    session: string | null;
  };
  request_skills: { request_id: string; skill: string; at: number };
  versions: {
    /** A hash of every file in the skill's folder. */
    version: string;
    skill: string;
    at: number;
    /** JSON of `{path, blob, executable}[]`. */
    files: string;
  };
  /** File contents in base64, by SHA-256. */
  blobs: { hash: string; content: string };
}
