export interface TeamTables {
  /** The library that the processes on one database share. A skill that is not here is not in it. */
  shared_skills: { skill: string; version: string };
  /** The mark of `skills` changes with `shared_skills`; that of `history`, when tasks are erased or restored. */
  marks: { subject: "skills" | "history"; mark: string };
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
