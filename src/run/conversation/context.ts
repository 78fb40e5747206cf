import type { Workspace } from "../../workspace/workspace.js";
import type { RunStatus } from "../run.js";
import type { Attachments } from "./attachments.js";
import type { LoadRequest } from "./loader.js";
import type { RunRecorder } from "./run-recorder.js";
import type { ToolList } from "./tool-list.js";
import type { WorkingSet } from "./working-set.js";

export type ConversationEvent = Readonly<
  | { kind: "loaded"; skill: string }
  | { kind: "recycled"; skill: string }
  /** `step` is the one to do now: `total + 1` once all are done. */
  | { kind: "step"; skill: string; run: string; step: number; total: number; title?: string }
  | { kind: "finished"; skill: string; run: string; status: RunStatus }
  | { kind: "refused"; tool: string; reason: string }
>;

/** What the parts of one conversation share. */
export interface Shared {
  readonly workspace: Workspace;
  readonly session: string;
  readonly attachments: Attachments;
  readonly tools: ToolList;
  readonly emit: (event: ConversationEvent) => void;
}

/** All that a conversation holds. */
export interface Context extends Shared {
  readonly set: WorkingSet;
  readonly recorder: RunRecorder;
  /** The user's latest requests without secrets, oldest first. */
  recent: readonly string[];
  /** The standing offers, once the first request has chosen them. */
  standing?: readonly { readonly name: string }[];
  /** They are served once the model's calls have their results. */
  readonly loadRequests: LoadRequest[];
  readonly marks: HistoryMarks;
}

/** How far the history had come at the last model call. */
export interface HistoryMarks {
  /** The anchors of the latest request, and of the last insertion point. */
  request?: string;
  end?: string;
  /** A rough count of the requests, calls and results so far. */
  tokens: number;
}
