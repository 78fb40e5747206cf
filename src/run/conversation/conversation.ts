import { messageOf, RepertoireError } from "../../base/errors.js";
import { contentHash, newId } from "../../base/hash.js";
import { redact } from "../../base/redact.js";
import { estimateTokens } from "../../base/tokens.js";
import type { Workspace } from "../../workspace/workspace.js";
import { History } from "../history/history.js";
import type { MessageFormat } from "../history/message-format.js";
import type { Verdict } from "../run.js";
import { type RunView, viewRun } from "../run-view.js";
import { type AgentTool, asText, type ToolDescription } from "../tool.js";
import { CallGuard } from "./call-guard.js";
import { compose } from "./compose.js";
import { controlTool } from "./control-tool.js";
import type { ConversationEvent } from "./events.js";
import { assembleParts, type Parts } from "./parts.js";
import { type ConversationState, recoverRuns, restoreParts, saveParts } from "./saved-state.js";
import { type ScriptApproval, scriptTool } from "./script-tool.js";
import { CONTROL_TOOL, guide } from "./wording.js";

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
  readonly #parts: Parts;
  readonly #guard: CallGuard;
  #requestNames = new Map<string, string>();

  private constructor(parts: Parts, { approveScript }: ConversationOptions) {
    this.#parts = parts;
    this.#guard = new CallGuard(parts.workspace.settings);
    this.ownTools = [controlTool(parts), ...(approveScript ? [scriptTool(parts, approveScript)] : [])];
  }

  static async open(workspace: Workspace, options: ConversationOptions = {}): Promise<Conversation> {
    const { state, session } = options;
    if (state && state.format !== 1) {
      throw new RepertoireError("invalid", "The state is not one that this release of Repertoire saved.");
    }
    const parts = assembleParts(workspace, state?.session ?? session ?? newId(), options, state?.attachments);
    await parts.keeper.open();
    if (state) await restoreParts(parts, state);
    else if (session) await recoverRuns(parts);
    return new Conversation(parts, options);
  }

  get session(): string {
    return this.#parts.session;
  }

  /** The names of the skills that are loaded, residents aside. */
  get skills(): string[] {
    return [...this.#parts.set.held.values()].map(({ run }) => run.name);
  }

  /** The names of the agent's tools that may be called now. */
  get openTools(): string[] {
    return this.#parts.tools.open(this.#parts.set.current?.run);
  }

  /** The runs that the model has acted on, among the skills that are loaded. */
  get runs(): RunView[] {
    const { set, workspace } = this.#parts;
    return [...set.held.values()].filter(({ started }) => started).map(({ run }) => viewRun(run, workspace.settings));
  }

  /** Routes a request that is new, and says what to send. `tools` are all of the agent's. Neither list is changed. */
  async prepare<Message, Result>(
    format: MessageFormat<Message, Result>,
    messages: readonly Message[],
    tools: readonly ToolDescription[] = [],
  ): Promise<Prepared<Message>> {
    const { attachments, loader, marks, set, tools: list, wishes } = this.#parts;
    const own = this.ownTools.filter(({ name }) => !tools.some((tool) => tool.name === name));
    list.declare([...tools, ...own].filter(({ name }) => name !== CONTROL_TOOL));
    this.#guard.startReply();
    const history = this.#read(format, messages);
    const { places } = history;

    const lost = attachments.lostFrom(places) || (marks.end && !places.some(({ anchor }) => anchor === marks.end));
    if (lost) this.reset();
    const request = places.findLast((place) => place.kind === "request");
    // An agent that keeps no history may be given the very same request again.
    if (request && (request.anchor !== marks.request || (lost && request === places.at(-1)))) {
      this.#guard.startRequest();
      list.requested = [];
      await loader.serve(request.text, this.stage);
      marks.tokens += estimateTokens(request.text);
    }
    marks.request = request?.anchor;
    marks.end = places.at(-1)?.anchor;
    for (const wish of wishes.splice(0)) await loader.load(wish);

    const rules = guide(list.names);
    const tokens = estimateTokens(rules) + set.residents.tokens + attachments.tokens;
    return {
      instructions: [rules, loader.residents].filter(Boolean).join("\n\n"),
      ...compose(history, attachments, marks.request),
      tools: [...list.update(set.current?.run, loader.task, marks.tokens + tokens), CONTROL_TOOL],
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
    const { emit, keeper, marks, set, tools } = this.#parts;
    const control = name === CONTROL_TOOL;
    const given = asText(input);
    const ticket = await this.#guard.enter(`${name} ${given}`, control);
    const early = control && ticket.followsFailure && claimsProgress(input);
    const reason =
      ticket.refusal ??
      (early ? "Not recorded: a call before it in this reply failed. Read that result first." : undefined) ??
      (control ? undefined : tools.refusal(name, set.current?.run));
    if (reason) {
      ticket.done(reason, true);
      emit({ kind: "refused", tool: name, reason });
      throw new RepertoireError("conflict", reason);
    }
    return (result, failed = false) => {
      const text = describe(result);
      if (!control) keeper.note({ name, input: given, result: text, failed });
      marks.tokens += estimateTokens(given) + estimateTokens(text);
      ticket.done(text, failed);
    };
  }

  /** Makes a skill the current one at the next model call, whatever routing chooses. */
  async load(skill: string): Promise<void> {
    const { name } = (await this.#parts.workspace.catalog.current()).get(skill);
    this.#parts.wishes.push({ wish: name, by: "user" });
  }

  /** Adds a remark to the next model call, in a place where it keeps no call from its result. */
  tell(text: string): void {
    this.#parts.attachments.add({ kind: "note", text });
  }

  /** Says that the context was compacted. The skills in use are sent again, with their progress. */
  reset(): void {
    this.#parts.marks.tokens = 0;
    this.#parts.loader.resend();
  }

  /** Records how the latest request went, and ends its runs. A verdict given here replaces the model's own. */
  async finish(verdict: Verdict = {}): Promise<void> {
    const { keeper, loader, set } = this.#parts;
    const used = [...set.held.values()].filter((held) => held.idle === 0 || held === set.current);
    if (loader.task) await keeper.conclude(loader.task, used, verdict);
  }

  /** Plain JSON, for the `state` option. Keep it beside the agent's messages. */
  save(): ConversationState {
    return saveParts(this.#parts);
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
