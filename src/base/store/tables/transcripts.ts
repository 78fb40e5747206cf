export interface TranscriptTables {
  /** How far each transcript has been read. `file` is a hash of its path, and `head` of its first bytes. */
  transcript_cursors: { file: string; size: number; modified: number; head: string; resume: string | null };
  /** The skills that were in use when the user corrected a task. */
  correction_skills: { task_id: string; skill: string; at: number };
  /** The last task and request that had been stored at a time, so that retention counts from storing. */
  retention_marks: { at: number; task_seq: number; request_seq: number };
}
