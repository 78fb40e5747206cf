import {
  bytes,
  type Column,
  flag,
  json,
  nullable,
  number,
  oneOf,
  optional,
  sequence,
  text,
  userText,
} from "./columns.js";

export interface Table {
  /** For the manual. */
  readonly holds: string;
  /** False for what describes this database or what runs on it. */
  readonly backedUp?: false;
  readonly columns: Readonly<Record<string, Column>>;
}

/**
 * Every table, each after those that it refers to. Row types, backups, `forget` and the manual follow this list, and
 * a test holds it to what the migrations make. A `skill` is a skill's key.
 */
export const tables = {
  migrations: { holds: "The migrations that were applied", backedUp: false, columns: { name: text, at: number } },
  tasks: {
    holds: "Tasks, their actions and outcomes",
    columns: {
      seq: sequence,
      id: text,
      at: number,
      task: userText(text),
      skills: json,
      /** Empty where they are in `packed_actions`. Rows of earlier releases have only this. */
      actions: userText(json),
      packed_actions: userText(optional(bytes)),
      outline: userText(optional(json)),
      outcome: oneOf<"success" | "failure" | "unknown">(),
      outcome_inferred: flag,
      environmental: flag,
      completion: optional(number),
      failure: userText(optional(text)),
      root_cause: userText(optional(text)),
      patch: userText(optional(text)),
      correction: userText(optional(text)),
      choices: optional(json),
      project: optional(text),
      revision: optional(text),
      source: text,
      session: optional(text),
    },
  },
  task_skills: {
    holds: "Each task's skills",
    columns: {
      task_id: text,
      skill: text,
      version: optional(text),
      inferred: flag,
      result: oneOf<"success" | "failure" | "environmental" | "unknown">(),
      outcome_inferred: flag,
      at: number,
    },
  },
  correction_skills: {
    holds: "The skills in use when a task was corrected",
    columns: { task_id: text, skill: text, at: number },
  },
  diagnoses: {
    holds: "What a model made of a task",
    columns: { task_id: text, skill: text, at: number, diagnosis: userText(json) },
  },
  requests: {
    holds: "Routed requests",
    columns: {
      seq: sequence,
      id: text,
      at: number,
      request: userText(text),
      loaded: json,
      candidates: json,
      tokens: optional(number),
      listing_tokens: optional(number),
      offered: optional(json),
      reasons: optional(json),
      spared_tokens: optional(number),
      source: text,
      session: optional(text),
    },
  },
  request_skills: { holds: "The skills that each loaded", columns: { request_id: text, skill: text, at: number } },
  request_marks: {
    holds: "Marks",
    columns: {
      id: text,
      query: userText(text),
      expected: json,
      not: json,
      descriptions: json,
      at: number,
      actor: text,
    },
  },
  examples: {
    holds: "What `teach` wrote or took",
    columns: { skill: text, content: text, requests: userText(json), near: userText(json), given: flag, at: number },
  },
  transcript_cursors: {
    holds: "How far each transcript has been imported",
    // `file` is a hash of its path, and `head` of its first bytes.
    columns: { file: text, size: number, modified: number, head: text, resume: optional(json) },
  },
  retention_marks: {
    holds: "Each day's last task and request, for retention",
    columns: { at: number, task_seq: number, request_seq: number },
  },
  runs: {
    holds: "Runs and their progress",
    columns: {
      id: text,
      skill: text,
      name: text,
      version: text,
      task: userText(text),
      session: optional(text),
      project: text,
      actor: text,
      status: oneOf<"active" | "succeeded" | "failed" | "closed">(),
      failure: userText(optional(text)),
      plan: json,
      step: number,
      notes: userText(json),
      revision: number,
      started_at: number,
      updated_at: number,
    },
  },
  run_actions: {
    holds: "What an active run has done so far",
    columns: { seq: sequence, run_id: text, action: userText(json) },
  },
  versions: {
    holds: "Each skill version's list of files",
    columns: { version: text, skill: text, at: number, files: json },
  },
  blobs: { holds: "Those files in base64, by SHA-256", columns: { hash: text, content: text } },
  changes: {
    holds: "Every write to a skill's folder",
    columns: {
      seq: sequence,
      at: number,
      kind: oneOf<"register" | "rollback" | "archive" | "restore">(),
      skill: text,
      folder: text,
      from_version: nullable(text),
      to_version: nullable(text),
      machine_made: flag,
      proposal: optional(text),
      reason: userText(text),
      actor: text,
      /** The home of the process that still has to write the files. */
      unwritten_by: nullable(text),
      layout: optional(json),
    },
  },
  skills: {
    holds: "Each skill as last seen, to know it after a rename",
    backedUp: false,
    // The last three are hashes.
    columns: { skill: text, file: text, content: text, description: text, body: text },
  },
  skill_marks: {
    holds: "Pins, and the lock on each skill",
    columns: { skill: text, pinned: flag, pinned_by: optional(text), pinned_at: optional(number), locked_at: number },
  },
  proposals: {
    holds: "Proposals and their verdicts",
    columns: {
      id: text,
      at: number,
      updated_at: number,
      skill: text,
      name: text,
      folder: text,
      parent: nullable(text),
      candidate: text,
      /** The `seq` of the skill's latest change when the proposal was opened. */
      after_change: number,
      origin: text,
      idea: nullable(text),
      summary: userText(text),
      root_cause: nullable(text),
      evidence: json,
      related: json,
      status: oneOf<"open" | "probation" | "registered" | "rejected" | "rolled-back" | "outdated">(),
      verdict: oneOf<"accept" | "reject" | "undecided">(),
      reason: userText(text),
      tried: flag,
      gate: nullable(json),
      probation: nullable(json),
      live: nullable(json),
      quotes: userText(optional(json)),
      evidence_kind: optional(oneOf<"step" | "task" | "live">()),
      tokens: optional(number),
      actor: text,
    },
  },
  outputs: {
    holds: "What each version gave when a proposal was verified",
    columns: { proposal: text, skill: text, candidate: text, at: number, tasks: userText(json) },
  },
  cases: {
    holds: "Skills' regression tests, made from tasks",
    columns: { id: text, skill: text, task_id: text, at: number, content: userText(json) },
  },
  experiments: {
    holds: "Each verification's plan",
    columns: {
      id: text,
      /** A hash of both versions, the evaluator and any tasks that were given. */
      question: text,
      at: number,
      skill: text,
      /** The version that the candidate is measured against; empty for "no skill". */
      baseline: text,
      evaluator: text,
      plan: json,
      /** Its place among the candidates that met the gate against this baseline. */
      attempt: optional(number),
      settled: flag,
    },
  },
  trials: {
    holds: "Each evaluator run's score or error",
    columns: {
      experiment: text,
      /** Names one rollout of the experiment, such as `gate/current/000017`. */
      slot: text,
      at: number,
      /** Empty for "no skill". */
      version: text,
      /** A hash of the task's text. */
      task: text,
      score: nullable(number),
      error: userText(nullable(text)),
    },
  },
  tokens: {
    holds: "The server's tokens, as SHA-256 hashes",
    columns: {
      id: text,
      hash: text,
      name: text,
      role: oneOf<"agent" | "reviewer" | "admin">(),
      created_at: number,
      created_by: text,
      expires_at: optional(number),
      revoked_at: optional(number),
      server: optional(text),
    },
  },
  shared_skills: {
    holds: "A team's library, which a backup lists apart",
    backedUp: false,
    columns: { skill: text, version: text },
  },
  marks: {
    holds: "Stamps by which servers notice changes",
    backedUp: false,
    columns: { subject: oneOf<"skills" | "history" | "teaching">(), mark: text },
  },
  workers: {
    holds: "The workers that have been heard from",
    backedUp: false,
    columns: {
      id: text,
      host: text,
      evaluator: text,
      needs_cases: flag,
      concurrency: number,
      /** The keys of its jobs. */
      running: json,
      /** By the database's clock. */
      seen_at: number,
    },
  },
} satisfies Record<string, Table>;

export type TableName = keyof typeof tables;

export const tableOf = (name: TableName): Table => tables[name];

export const columnsOf = (name: TableName): [string, Column][] => Object.entries(tables[name].columns);
