import { RepertoireError } from "../base/errors.js";
import { isRecord, parseJsonOr } from "../base/json.js";
import { type EventKind, type HookHost, hookProtocols } from "./hook-protocols.js";
import { ADDED_BY_GEMINI } from "./turn-ids.js";

/** One call of a hook, in the same words for every host. */
export interface HookEvent {
  readonly host: HookHost;
  /** The host's name for it. */
  readonly name: string;
  /** Undefined for an event that asks nothing of us. */
  readonly kind: EventKind | undefined;
  readonly session?: string;
  /** Set inside a subagent, whose context is its own. */
  readonly agent?: string;
  readonly cwd?: string;
  readonly transcript?: string;
  /** Why a session starts or compacts, or who sent a prompt. */
  readonly cause?: string;
  readonly prompt: string;
  readonly tool: { readonly name: string; readonly input: unknown; readonly result: unknown; readonly failed: boolean };
}

/** What a hook has to say. There is no way in it to allow a call or to block a prompt. */
export interface HookReply {
  /** For the model. */
  readonly context?: string;
  /** For the user. */
  readonly message?: string;
  /** Why the tool may not be called yet. */
  readonly denial?: string;
}

type Fields = Readonly<Record<string, unknown>>;

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export function readHookEvent(host: HookHost, input: string): HookEvent {
  // The parser's own message would quote the prompt in the log.
  const fields = parseJsonOr(input.trim(), undefined);
  if (!isRecord(fields)) throw new RepertoireError("invalid", "The host did not send a JSON object on standard input.");
  const name = textOf(fields.hook_event_name);
  if (!name) throw new RepertoireError("invalid", "The host's input has no hook_event_name.");
  // Cursor runs Claude Code's hooks as well as its own.
  const foreign = host !== "cursor" && fields.cursor_version !== undefined;
  const { events } = hookProtocols[host];
  const kind = !foreign && Object.hasOwn(events, name) ? events[name] : undefined;
  const prompt = textOf(fields.prompt) ?? "";
  const result = fields.tool_response ?? fields.tool_output ?? fields.error ?? fields.error_message;
  return {
    host,
    name,
    kind,
    session: textOf(fields.conversation_id) ?? textOf(fields.session_id),
    agent: textOf(fields.agent_id),
    cwd: cursorRoot(fields.workspace_roots) ?? textOf(fields.cwd),
    transcript: textOf(fields.transcript_path),
    cause: textOf(fields.source) ?? textOf(fields.trigger),
    prompt: host === "gemini" ? prompt.replace(ADDED_BY_GEMINI, "").trim() : prompt,
    tool: {
      name: textOf(fields.tool_name) ?? "",
      input: fields.tool_input,
      result: resultOf(host, result),
      failed: kind === "tool-failed" || (isRecord(result) && hasFailed(result)),
    },
  };
}

/** Gemini CLI tells of a command's exit code only in the text for its model, and Codex not at all. */
function hasFailed({ error, isError, llmContent }: Fields): boolean {
  return Boolean(error ?? isError) || /^Exit Code: [1-9]/m.test(textOf(llmContent)?.slice(-300) ?? "");
}

/** On Windows Cursor writes a folder as the path of a URL: `/c:/work`. */
function cursorRoot(roots: unknown): string | undefined {
  return Array.isArray(roots) ? textOf(roots[0])?.replace(/^\/(?=[a-z]:[\\/])/i, "") : undefined;
}

function resultOf(host: HookHost, result: unknown): unknown {
  if (host === "cursor" && typeof result === "string") return parseJsonOr(result, undefined) ?? result;
  return host === "gemini" && isRecord(result) ? (result.error ?? result.llmContent) : result;
}

/** Only keys that the host's schema has for the event: Codex fails a hook for any other. */
export function writeHookReply({ host, name, kind }: HookEvent, { context, message, denial }: HookReply): string {
  if (host === "cursor") {
    return JSON.stringify(kind === "prompt" ? { continue: true } : { additional_context: context || undefined });
  }
  if (denial && host === "gemini") return JSON.stringify({ decision: "deny", reason: denial });
  const specific = denial
    ? { permissionDecision: "deny", permissionDecisionReason: denial }
    : context && { additionalContext: context };
  return JSON.stringify({
    systemMessage: message,
    hookSpecificOutput: specific ? { hookEventName: name, ...specific } : undefined,
  });
}
