import type { RunStatus } from "../run.js";

export type ConversationEvent = Readonly<
  | { kind: "loaded"; skill: string }
  | { kind: "recycled"; skill: string }
  /** `step` is the one to do now: `total + 1` once all are done. */
  | { kind: "step"; skill: string; run: string; step: number; total: number; title?: string }
  | { kind: "finished"; skill: string; run: string; status: RunStatus }
  | { kind: "refused"; tool: string; reason: string }
>;
