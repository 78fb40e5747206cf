/** Why tasks failed. Only the first three lead to a patch; an uncovered task leads to a new skill. */
export type RootCause =
  "missing-step" | "wrong-order" | "missing-knowledge" | "hallucination" | "environment" | "uncovered-task" | "unknown";
