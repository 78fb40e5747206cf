import type { LanguageModel, ModelMessage } from "ai";
import { conflict, invalid } from "../../base/errors.js";
import { english } from "../../base/messages/message.js";
import { openLanguageModel } from "../../models/language-model.js";
import type { Workspace } from "../../workspace/workspace.js";
import { withOwnTools } from "../adapters/answer-call.js";
import type { ConversationEvent } from "../conversation/context.js";
import { Conversation } from "../conversation/conversation.js";
import type { RunView } from "../run-view.js";
import { type AgentTool, asText } from "../tool.js";
import { type LoopEvent, type LoopResult, runAgentLoop } from "./agent-loop.js";
import { fileTools } from "./file-tools.js";
import { openMcpTools } from "./mcp-tools.js";
import { messages as said } from "./messages.js";
import type { Approve } from "./permission.js";
import { findAsk, pruneAsks, type SavedAsk, saveAsk } from "./saved-asks.js";

export type AskEvent = ConversationEvent | LoopEvent;

export interface AskOptions {
  /** Goes on with the working folder's latest conversation, or with the one that has this id. */
  readonly resume?: boolean | string;
  /** Asked before a file is written, a script run or an MCP tool called. Default: everything is refused. */
  readonly approve?: Approve;
  /** A skill to load whatever routing chooses. */
  readonly skill?: string;
  /** An AI SDK 6 model. Default: the one that the settings name. */
  readonly model?: LanguageModel;
  /** Tools besides the built-in ones. */
  readonly tools?: readonly AgentTool[];
  /** Files with `mcpServers`. Default: `mcp.json` in the home, and a trusted project's `.mcp.json`. */
  readonly mcp?: readonly string[];
  /** Default: the `maxModelSteps` setting. */
  readonly maxSteps?: number;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: AskEvent) => void;
}

export interface AskResult extends Omit<LoopResult, "ending"> {
  /** The conversation's id, for `resume`. */
  readonly id: string;
  /** `unfinished`: the model stopped in the middle of a run, perhaps with a question, or ran out of calls or room. */
  readonly status: "done" | "failed" | "unfinished";
  readonly runs: readonly RunView[];
}

const STUCK = "The model made only calls that failed, reply after reply.";

/** Does a task with the built-in agent, and records how it went. If it throws, the conversation can be resumed. */
export async function ask(workspace: Workspace, request: string, options: AskOptions = {}): Promise<AskResult> {
  const { resume, approve = () => false, signal, onEvent, maxSteps = workspace.settings.maxModelSteps } = options;
  const saved = resume ? findAsk(workspace, resume === true ? undefined : resume) : undefined;
  const messages = messagesFor(request.trim(), saved);
  const model = options.model ?? (await requireModel(workspace));
  const conversation = await Conversation.open(workspace, {
    state: saved?.state,
    onEvent,
    approveScript: ({ skill, script, args, sandboxed }) => {
      const command = [script, ...args.map((arg) => JSON.stringify(arg))].join(" ");
      const message = (sandboxed ? said.runScript : said.runUnconfined)({ command, skill });
      return approve({ kind: "script", action: english(message), message, sandboxed });
    },
  });
  if (options.skill) await conversation.load(options.skill);
  if (saved && asText(saved.messages).includes("[redacted]")) {
    conversation.tell(
      "Secrets and personal details above were masked for storage. If you need one, read its source again.",
    );
  }

  const local = withOwnTools(conversation, [...fileTools(workspace, approve), ...(options.tools ?? [])]);
  const servers = await openMcpTools(workspace, { files: options.mcp, taken: local.map(({ name }) => name), approve });
  let done = false;
  const save = (pid?: number): void =>
    saveAsk(workspace.home, { format: 1, cwd: workspace.cwd, pid, done, state: conversation.save(), messages });
  try {
    const tools = [...local, ...servers.tools];
    const checkpoint = (): void => save(process.pid);
    const { ending, ...result } = await runAgentLoop({
      model,
      conversation,
      tools,
      messages,
      maxSteps,
      silenceSeconds: workspace.settings.modelSilenceSeconds,
      signal,
      onEvent,
      checkpoint,
    });
    const stepsLeft = conversation.runs.some(({ next }) => next !== null);
    done = ending === "stuck" || (ending === "answered" && !stepsLeft);
    if (done) await conversation.finish(ending === "stuck" ? { failure: STUCK } : {});
    const { runs, session: id } = conversation;
    if (done && runs.length === 0 && conversation.skills.length > 0) {
      workspace.notice(said.noStep({ skill: conversation.skills[0]! }));
    }
    const failed = ending === "stuck" || runs.some(({ status }) => status === "failed");
    return { id, status: !done ? "unfinished" : failed ? "failed" : "done", ...result, runs };
  } finally {
    await servers.close();
    save();
    pruneAsks(workspace);
  }
}

function messagesFor(request: string, saved: SavedAsk | undefined): ModelMessage[] {
  const earlier = saved?.messages ?? [];
  if (request) return [...earlier, { role: "user", content: request }];
  if (!saved) throw invalid(said.noRequest());
  if (saved.done) throw conflict(said.finished());
  const last = earlier.at(-1);
  const waiting =
    last?.role === "assistant" &&
    !(Array.isArray(last.content) && last.content.some(({ type }) => type === "tool-call"));
  return waiting ? [...earlier, { role: "user", content: "Go on." }] : [...earlier];
}

export async function requireModel(workspace: Workspace): Promise<LanguageModel> {
  const model = await openLanguageModel(workspace);
  if (model) return model;
  throw invalid(said.noModel());
}
