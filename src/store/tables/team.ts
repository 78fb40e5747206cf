export interface TeamTables {
  /** The library that the processes on one database share. A skill that is not here is not in it. */
  shared_skills: { skill: string; version: string };
  /** One row, whose mark changes with `shared_skills`. */
  shared_state: { id: number; mark: string };
  /** The workers that have been heard from. */
  workers: {
    id: string;
    host: string;
    evaluator: string;
    needs_cases: number;
    concurrency: number;
    /** JSON list of the keys of the jobs that it is running. */
    running: string;
    /** By the database's clock. */
    seen_at: number;
  };
}
