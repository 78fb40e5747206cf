import { perform } from "../../operations/operation.js";
import type { AskOptions, AskResult } from "../../run/agent/ask.js";
import type { Conversation, ConversationOptions } from "../../run/conversation/conversation.js";
import type { RunOptions } from "../../run/pinned-skill.js";
import type { Reference, ReferenceRequest } from "../../run/references.js";
import type { RunStatus, Verdict } from "../../run/run.js";
import type { RunView } from "../../run/run-view.js";
import type { ChangedRun, StepOptions } from "../../run/runs.js";
import type { ScriptCall, ScriptResult } from "../../run/scripts/run-script.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/runs/operations.js")> =>
  import("../../operations/runs/operations.js");

export interface RunsApi {
  readonly runs: {
    /** Starts a run of the version that serves now. Later edits to the skill do not reach it. */
    start(skill: string, options?: RunOptions): Promise<RunView>;
    show(id: string): Promise<RunView>;
    /** Records the current step as done. With `step`, only if the run is at that step, so a retry skips nothing. */
    advance(id: string, options?: StepOptions): Promise<ChangedRun>;
    /** Reopens `step`, by default the one before the current. */
    back(id: string, options?: StepOptions): Promise<ChangedRun>;
    /** Remembers an approach that does not work. */
    ruleOut(id: string, note: string): Promise<ChangedRun>;
    /** Runs one of the run's scripts in the working folder. Calling this is the permission. */
    script(id: string, call: ScriptCall): Promise<ScriptResult>;
    /** Ends a run, and records its outcome. */
    finish(id: string, verdict?: Verdict): Promise<ChangedRun>;
    /** The most recently changed first. */
    list(filter?: { status?: RunStatus; skill?: string; session?: string; limit?: number }): Promise<RunView[]>;
  };
  /** Reads one text file of a skill, a page at a time. */
  readReference(request: ReferenceRequest): Promise<Reference>;
  /** Follows one agent through its turns. Hand it to an adapter. */
  conversation(options?: ConversationOptions): Promise<Conversation>;
  /** Does a task in the working folder with the built-in agent, and records how it went. */
  ask(request: string, options?: AskOptions): Promise<AskResult>;
}

export function runsApi(workspace: Workspace): RunsApi {
  return {
    runs: {
      start: async (skill, options) => perform(workspace, (await operations()).start, { ...options, skill }),
      show: async (id) => perform(workspace, (await operations()).show, { id }),
      advance: async (id, options) => perform(workspace, (await operations()).advance, { ...options, id }),
      back: async (id, options) => perform(workspace, (await operations()).back, { ...options, id }),
      ruleOut: async (id, note) => perform(workspace, (await operations()).ruleOut, { id, note }),
      script: async (id, call) => (await import("../../run/scripts/run-script.js")).runScriptOf(workspace, id, call),
      finish: async (id, verdict) => perform(workspace, (await operations()).finish, { ...verdict, id }),
      list: async (filter = {}) => (await perform(workspace, (await operations()).list, filter)).runs,
    },
    readReference: async (request) => perform(workspace, (await operations()).reference, request),
    ask: async (request, options) => (await import("../../run/agent/ask.js")).ask(workspace, request, options),
    async conversation(options) {
      const { Conversation } = await import("../../run/conversation/conversation.js");
      return Conversation.open(workspace, options);
    },
  };
}
