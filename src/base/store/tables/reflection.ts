export interface ReflectionTables {
  /** One row for each task that a model has explained. */
  diagnoses: {
    task_id: string;
    skill: string;
    at: number;
    /** JSON of `Diagnosis`. */
    diagnosis: string;
  };
}
