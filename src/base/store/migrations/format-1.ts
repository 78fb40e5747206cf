import { type Migration, required, withSequence } from "./migration.js";

// The migrations of release 0.1.0, in the order in which they are applied.

const core: Migration = async ({ schema }, engine) => {
  await withSequence(schema.createTable("tasks"), engine)
    .addColumn("id", "text", (column) => column.notNull().unique())
    .addColumn("at", "double precision", required)
    .addColumn("task", "text", required)
    .addColumn("skills", "text", required)
    .addColumn("actions", "text", required)
    .addColumn("outcome", "text", required)
    .addColumn("outcome_inferred", "integer", required)
    .addColumn("environmental", "integer", required)
    .addColumn("completion", "double precision")
    .addColumn("failure", "text")
    .addColumn("root_cause", "text")
    .addColumn("patch", "text")
    .addColumn("correction", "text")
    .addColumn("source", "text", required)
    .addColumn("session", "text")
    .execute();
  await schema.createIndex("tasks_by_time").on("tasks").column("at").execute();

  await schema
    .createTable("task_skills")
    .addColumn("task_id", "text", (column) => column.notNull().references("tasks.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("version", "text")
    .addColumn("inferred", "integer", required)
    .addColumn("result", "text", required)
    .addColumn("outcome_inferred", "integer", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("task_skills_key", ["task_id", "skill"])
    .execute();
  await schema
    .createIndex("task_skills_by_skill")
    .on("task_skills")
    .columns(["skill", "at", "result", "inferred", "outcome_inferred"])
    .execute();

  await withSequence(schema.createTable("requests"), engine)
    .addColumn("id", "text", (column) => column.notNull().unique())
    .addColumn("at", "double precision", required)
    .addColumn("request", "text", required)
    .addColumn("loaded", "text", required)
    .addColumn("candidates", "text", required)
    .addColumn("tokens", "integer")
    .addColumn("listing_tokens", "integer")
    .addColumn("source", "text", required)
    .addColumn("session", "text")
    .execute();
  await schema.createIndex("requests_by_time").on("requests").column("at").execute();

  await schema
    .createTable("request_skills")
    .addColumn("request_id", "text", (column) => column.notNull().references("requests.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("request_skills_key", ["request_id", "skill"])
    .execute();
  await schema.createIndex("request_skills_by_skill").on("request_skills").columns(["skill", "at"]).execute();

  await schema
    .createTable("versions")
    .addColumn("version", "text", required)
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("files", "text", required)
    .addPrimaryKeyConstraint("versions_key", ["version", "skill"])
    .execute();
  await schema
    .createTable("blobs")
    .addColumn("hash", "text", (column) => column.primaryKey())
    .addColumn("content", "text", required)
    .execute();
};

const reflection: Migration = async ({ schema }) => {
  await schema
    .createTable("diagnoses")
    .addColumn("task_id", "text", (column) => column.notNull().references("tasks.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("diagnosis", "text", required)
    .addPrimaryKeyConstraint("diagnoses_key", ["task_id", "skill"])
    .execute();
};

const verification: Migration = async ({ schema }, engine) => {
  await schema
    .createTable("proposals")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("at", "double precision", required)
    .addColumn("updated_at", "double precision", required)
    .addColumn("skill", "text", required)
    .addColumn("name", "text", required)
    .addColumn("folder", "text", required)
    .addColumn("parent", "text")
    .addColumn("candidate", "text", required)
    .addColumn("after_change", "integer", required)
    .addColumn("origin", "text", required)
    .addColumn("idea", "text")
    .addColumn("summary", "text", required)
    .addColumn("root_cause", "text")
    .addColumn("evidence", "text", required)
    .addColumn("related", "text", required)
    .addColumn("status", "text", required)
    .addColumn("verdict", "text", required)
    .addColumn("reason", "text", required)
    .addColumn("tried", "integer", required)
    .addColumn("gate", "text")
    .addColumn("probation", "text")
    .addColumn("actor", "text", required)
    .execute();
  await schema.createIndex("proposals_by_skill").on("proposals").column("skill").execute();
  await schema.createIndex("proposals_by_status").on("proposals").column("status").execute();

  await withSequence(schema.createTable("changes"), engine)
    .addColumn("at", "double precision", required)
    .addColumn("kind", "text", required)
    .addColumn("skill", "text", required)
    .addColumn("folder", "text", required)
    .addColumn("from_version", "text")
    .addColumn("to_version", "text")
    .addColumn("machine_made", "integer", required)
    .addColumn("proposal", "text")
    .addColumn("reason", "text", required)
    .addColumn("actor", "text", required)
    .addColumn("unwritten_by", "text")
    .execute();
  await schema.createIndex("changes_by_skill").on("changes").columns(["skill", "seq"]).execute();

  await schema
    .createTable("skill_marks")
    .addColumn("skill", "text", (column) => column.primaryKey())
    .addColumn("pinned", "integer", required)
    .addColumn("locked_at", "double precision", required)
    .execute();

  await schema
    .createTable("experiments")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("at", "double precision", required)
    .addColumn("skill", "text", required)
    .addColumn("baseline", "text", required)
    .addColumn("evaluator", "text", required)
    .addColumn("plan", "text", required)
    .addColumn("attempt", "integer")
    .addColumn("question", "text", required)
    .addColumn("settled", "integer", required)
    .execute();
  await schema.createIndex("experiments_by_baseline").on("experiments").column("baseline").execute();

  await schema
    .createTable("trials")
    .addColumn("experiment", "text", (column) => column.notNull().references("experiments.id").onDelete("cascade"))
    .addColumn("slot", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("version", "text", required)
    .addColumn("task", "text", required)
    .addColumn("score", "double precision")
    .addColumn("error", "text")
    .addPrimaryKeyConstraint("trials_key", ["experiment", "slot"])
    .execute();
  await schema.createIndex("trials_by_version").on("trials").column("version").execute();
  await schema.createIndex("trials_by_time").on("trials").column("at").execute();
};

const runs: Migration = async ({ schema }, engine) => {
  await schema
    .createTable("runs")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("skill", "text", required)
    .addColumn("name", "text", required)
    .addColumn("version", "text", required)
    .addColumn("task", "text", required)
    .addColumn("session", "text")
    .addColumn("project", "text", required)
    .addColumn("actor", "text", required)
    .addColumn("status", "text", required)
    .addColumn("failure", "text")
    .addColumn("plan", "text", required)
    .addColumn("step", "integer", required)
    .addColumn("notes", "text", required)
    .addColumn("revision", "integer", required)
    .addColumn("started_at", "double precision", required)
    .addColumn("updated_at", "double precision", required)
    .execute();
  await schema.createIndex("runs_by_time").on("runs").column("updated_at").execute();
  await schema.createIndex("runs_by_status").on("runs").columns(["status", "updated_at"]).execute();

  await withSequence(schema.createTable("run_actions"), engine)
    .addColumn("run_id", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
    .addColumn("action", "text", required)
    .execute();
  await schema.createIndex("run_actions_by_run").on("run_actions").column("run_id").execute();
};

const server: Migration = async ({ schema }) => {
  await schema
    .createTable("tokens")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("name", "text", required)
    .addColumn("role", "text", required)
    .addColumn("created_at", "double precision", required)
    .addColumn("created_by", "text", required)
    .addColumn("expires_at", "double precision")
    .addColumn("revoked_at", "double precision")
    .addColumn("server", "text")
    .execute();
  await schema
    .createTable("routing_tests")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("query", "text", required)
    .addColumn("expected", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("actor", "text", required)
    .execute();
};

const transcripts: Migration = async ({ schema }) => {
  await schema
    .createTable("transcript_cursors")
    .addColumn("file", "text", (column) => column.primaryKey())
    .addColumn("size", "double precision", required)
    .addColumn("modified", "double precision", required)
    .addColumn("head", "text", required)
    .addColumn("resume", "text")
    .execute();

  await schema
    .createTable("correction_skills")
    .addColumn("task_id", "text", (column) => column.notNull().references("tasks.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("correction_skills_key", ["task_id", "skill"])
    .execute();
  await schema.createIndex("correction_skills_by_skill").on("correction_skills").columns(["skill", "at"]).execute();
  await schema.createIndex("tasks_by_session").on("tasks").columns(["session", "at"]).execute();

  await schema
    .createTable("retention_marks")
    .addColumn("at", "double precision", (column) => column.primaryKey())
    .addColumn("task_seq", "double precision", required)
    .addColumn("request_seq", "double precision", required)
    .execute();
};

const team: Migration = async ({ schema }) => {
  await schema
    .createTable("shared_skills")
    .addColumn("skill", "text", (column) => column.primaryKey())
    .addColumn("version", "text", required)
    .execute();
  await schema
    .createTable("marks")
    .addColumn("subject", "text", (column) => column.primaryKey())
    .addColumn("mark", "text", required)
    .execute();
  await schema
    .createTable("workers")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("host", "text", required)
    .addColumn("evaluator", "text", required)
    .addColumn("needs_cases", "integer", required)
    .addColumn("concurrency", "integer", required)
    .addColumn("running", "text", required)
    .addColumn("seen_at", "double precision", required)
    .execute();
};

export const format1 = { core, reflection, verification, runs, server, transcripts, team };
