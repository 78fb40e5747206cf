import { conflict, invalid, messageOf } from "../../base/errors.js";
import { contentHash, newId } from "../../base/hash.js";
import { forModel } from "../../base/messages/catalogue.js";
import { redact } from "../../base/redact.js";
import { estimateTokens } from "../../base/tokens.js";
import { inSession, type Workspace } from "../../workspace/workspace.js";
import type { Verdict } from "../run.js";
import { type RunView, viewRun } from "../run-view.js";
import { type AgentTool, asText, type ToolDescription } from "../tool.js";
import { Attachments, compose } from "./attachments.js";
import { CallGuard } from "./call-guard.js";
import type { Context, ConversationEvent, Shared } from "./context.js";
import { controlTool, type ScriptApproval, scriptTool } from "./control-tool.js";
import { History } from "./history.js";
import { loadOnRequest, serveRequest, taskOf } from "./loader.js";
import type { MessageFormat } from "./message-format.js";
import { RunRecorder } from "./run-recorder.js";
import { type ConversationState, recoverRuns, restoreState, saveState } from "./saved-state.js";
import { ToolList } from "./tool-list.js";
import { CONTROL_TOOL, guide } from "./wording.js";
import { WorkingSet } from "./working-set.js";

export interface ConversationOptions {
  /** Names the conversation. Given again after a crash, it brings back the unfinished runs. Default: a new id. */
  readonly session?: string;
  /** What `save` returned, in this process or another. */
  readonly state?: ConversationState;
  /** Adds the tool `run_script`, and is asked before every script. Without it, no script runs. */
  readonly approveScript?: ScriptApproval;
  /** Tools that no step closes. They count towards the `maxTools` setting. */
  readonly alwaysOpen?: readonly string[];
  readonly onEvent?: (event: ConversationEvent) => void;
}

/** What to send to the model. */
export interface Prepared<Message> {
  /** To add to the system prompt. Its bytes do not depend on the request. */
  readonly instructions: string;
  /** The history with the skills' text in it, and every call followed by its result. */
  readonly messages: Message[];
  /** The names of the tools to show, the control tool among them. */
  readonly tools: readonly string[];
  /** At most three indexes into `messages`, for a provider that must be told up to where to cache. */
  readonly cachePoints: readonly number[];
  /** An estimate of all the text that the library has added. */
  readonly tokens: number;
}

/** Must be called once an admitted call has its result. */
export type Settle = (result: unknown, failed?: boolean) => void;

/** Follows one agent through its turns: call `prepare` before each model call, and run each tool through `call`. */
export class Conversation {
  /** The agent's stage, such as `plan` or `review`, for the requests that follow. */
  stage: string | undefined;
  /** The tools that the library brings: the control tool and, if scripts may run, `run_script`. */
  readonly ownTools: readonly AgentTool[];
  readonly #context: Context;
  readonly #guard: CallGuard;
  #requestNames = new Map<string, string>();

  private constructor(context: Context, { approveScript }: ConversationOptions) {
    this.#context = context;
    this.#guard = new CallGuard(context.workspace.settings);
    this.ownTools = [controlTool(context), ...(approveScript ? [scriptTool(context, approveScript)] : [])];
  }

  static async open(workspace: Workspace, options: ConversationOptions = {}): Promise<Conversation> {
    const { state, session } = options;
    if (state && state.format !== 1) {
      throw invalid(forModel("The state is not one that this release of Repertoire saved."));
    }
    const id = state?.session ?? session ?? newId();
    const shared: Shared = {
      workspace: inSession(workspace, id),
      session: id,
      attachments: new Attachments(state?.attachments),
      tools: new ToolList(workspace, options.alwaysOpen),
      emit: (event) => options.onEvent?.(event),
    };
    const recorder = new RunRecorder(shared);
    const set = new WorkingSet(shared, recorder);
    const context: Context = { ...shared, set, recorder, recent: [], loadRequests: [], marks: { tokens: 0 } };
    await recorder.open();
    if (state) await restoreState(context, state);
    else if (session) await recoverRuns(context);
    return new Conversation(context, options);
  }

  get session(): string {
    return this.#context.session;
  }

  /** The names of the skills that are loaded, residents aside. */
  get skills(): string[] {
    return this.#context.set.all.map(({ run }) => run.name);
  }

  /** The names of the agent's tools that may be called now. */
  get openTools(): string[] {
    return this.#context.tools.open(this.#context.set.current?.run);
  }

  /** The runs that the model has acted on, among the skills that are loaded. */
  get runs(): RunView[] {
    const { set, workspace } = this.#context;
    return set.all.filter(({ started }) => started).map(({ run }) => viewRun(run, workspace.settings));
  }

  /** Routes a request that is new, and says what to send. `tools` are all of the agent's. Neither list is changed. */
  async prepare<Message, Result>(
    format: MessageFormat<Message, Result>,
    messages: readonly Message[],
    tools: readonly ToolDescription[] = [],
  ): Promise<Prepared<Message>> {
    const { attachments, marks, set, tools: list, loadRequests } = this.#context;
    const own = this.ownTools.filter(({ name }) => !tools.some((tool) => tool.name === name));
    list.declare([...tools, ...own].filter(({ name }) => name !== CONTROL_TOOL));
    this.#guard.startReply();
    const history = this.#read(format, messages);
    const { points } = history;

    const lost = attachments.lostFrom(points) || (marks.end && !points.some(({ anchor }) => anchor === marks.end));
    if (lost) this.reset();
    const request = points.findLast((point) => point.kind === "request");
    // An agent that keeps no history may be given the very same request again.
    if (request && (request.anchor !== marks.request || (lost && request === points.at(-1)))) {
      this.#guard.startRequest();
      list.requested = [];
      await serveRequest(this.#context, request.text, this.stage);
      marks.tokens += estimateTokens(request.text);
    }
    marks.request = request?.anchor;
    marks.end = points.at(-1)?.anchor;
    for (const asked of loadRequests.splice(0)) await loadOnRequest(this.#context, asked);

    const rules = guide(list.names);
    const tokens = estimateTokens(rules) + set.residents.tokens + attachments.tokens;
    const shown = await list.update(set.current?.run, taskOf(this.#context), marks.tokens + tokens);
    return {
      instructions: [rules, set.residents.text].filter(Boolean).join("\n\n"),
      ...compose(history, attachments, marks.request),
      tools: [...shown, CONTROL_TOOL],
      tokens,
    };
  }

  /** Runs a call unless it is closed, repeated or part of a flood. Then it throws an error that says what to do. */
  async call<Result>(name: string, input: unknown, execute: () => Result | Promise<Result>): Promise<Result> {
    const settle = await this.admit(name, input);
    try {
      const result = await execute();
      settle(result);
      return result;
    } catch (error) {
      settle(messageOf(error), true);
      throw error;
    }
  }

  /** The first half of `call`, for a tool that streams or that reports its failure as a result. */
  async admit(name: string, input: unknown): Promise<Settle> {
    const { emit, recorder, marks, set, tools } = this.#context;
    const control = name === CONTROL_TOOL;
    const given = asText(input);
    const admission = await this.#guard.enter(`${name} ${given}`, control);
    const early = control && admission.followsFailure && claimsProgress(input);
    const reason =
      admission.refusal ??
      (early ? "Not recorded: a call before it in this reply failed. Read that result first." : undefined) ??
      (control ? undefined : tools.refusal(name, set.current?.run));
    if (reason) {
      admission.done(reason, true);
      emit({ kind: "refused", tool: name, reason });
      throw conflict(forModel(reason));
    }
    return (result, failed = false) => {
      const text = describe(result);
      if (!control) {
        recorder.note({ name, input: given, result: text, failed });
        tools.noteCall(name);
      }
      marks.tokens += estimateTokens(given) + estimateTokens(text);
      admission.done(text, failed);
    };
  }

  /** Makes a skill the current one at the next model call, whatever routing chooses. */
  async load(skill: string): Promise<void> {
    const { name } = (await this.#context.workspace.catalog.current()).get(skill);
    this.#context.loadRequests.push({ query: name, by: "user" });
  }

  /** Adds a remark to the next model call, in a place where it keeps no call from its result. */
  tell(text: string): void {
    this.#context.attachments.add({ kind: "note", text });
  }

  /** Says that the context was compacted. The skills in use are sent again, with their progress. */
  reset(): void {
    this.#context.marks.tokens = 0;
    this.#context.set.resend();
  }

  /** Records how the latest request went, and ends its runs. A verdict given here replaces the model's own. */
  async finish(verdict: Verdict = {}): Promise<void> {
    const { recorder, set } = this.#context;
    const task = taskOf(this.#context);
    const used = set.all.filter((loaded) => loaded.idle === 0 || loaded === set.current);
    if (task) await recorder.conclude(task, used, verdict);
  }

  /** Plain JSON, for the `state` option. Keep it beside the agent's messages. */
  save(): ConversationState {
    return saveState(this.#context);
  }

  #read<Message, Result>(
    format: MessageFormat<Message, Result>,
    messages: readonly Message[],
  ): History<Message, Result> {
    const known = this.#requestNames;
    this.#requestNames = new Map();
    return new History(format, messages, (text) => {
      // Without its secrets, so that a history which was masked for storage still matches.
      const name = known.get(text) ?? contentHash(redact(text));
      this.#requestNames.set(text, name);
      return name;
    });
  }
}

function claimsProgress(input: unknown): boolean {
  const { action, success } = Object(input) as { action?: unknown; success?: unknown };
  return action === "advance" || (action === "finish" && success === true);
}

/** A result that JSON cannot hold must not keep the call from ending. */
function describe(result: unknown): string {
  try {
    return asText(result);
  } catch {
    return String(result);
  }
}
