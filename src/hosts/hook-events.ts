import { invalid } from "../base/errors.js";
import { isRecord, parseJsonOr } from "../base/json.js";
import { fieldsOf, stringOf } from "./fields.js";
import type { HookProtocol, Host } from "./host.js";
import { messages } from "./messages.js";
import { hostsWith, hostWith } from "./registry.js";
import { typedText } from "./typed-text.js";

/** What happened, whatever the host calls it. `listing` and `search` come from our own module inside a host. */
export type EventKind =
  | "start"
  | "subagent"
  | "prompt"
  | "listing"
  | "search"
  | "before-tool"
  | "after-tool"
  | "tool-failed"
  | "compacting"
  | "stop"
  | "end";

/** One call of a hook, in the same words for every host. A text that the host did not send is empty. */
export interface HookEvent {
  readonly host: Host & { readonly hooks: HookProtocol };
  /** The host's name for it. */
  readonly name: string;
  /** Undefined for an event that asks nothing of us. */
  readonly kind: EventKind | undefined;
  readonly session: string | undefined;
  /** Set inside a subagent, whose context is its own. */
  readonly agent: string;
  readonly cwd: string;
  readonly transcript: string;
  /** Why a session starts or compacts, or who sent a prompt. */
  readonly cause: string;
  /** Only what the user typed, or what the model searches for. */
  readonly prompt: string;
  /** The host's list of skills, as its model would read it. */
  readonly listing?: string;
  /** Set if our module inside the host passed the event on. It takes context of any length, and answers searches. */
  readonly viaModule?: boolean;
  readonly tool: {
    readonly id: string;
    readonly name: string;
    readonly input: unknown;
    readonly result: unknown;
    readonly failed: boolean;
  };
  /** The protocol's, unless this version of the host differs. */
  readonly addsContextOn: readonly EventKind[];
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

/** The session in which `install` tries a hook. Nothing of it is kept. */
export const CHECK_SESSION = "repertoire-check";

export function readHookEvent(hostName: string, json: string): HookEvent {
  const host = hostWith("hooks", hostName, "`hook`");
  // The parser's own message would quote the prompt in the log.
  const input = parseJsonOr(json.trim(), undefined);
  if (!isRecord(input)) throw invalid(messages.notJson());
  const name = stringOf(input.hook_event_name);
  if (!name) throw invalid(messages.noEventName());
  const fromOtherHost = hostsWith("hooks").some((other) => other !== host && other.hooks.sent?.(input));
  const kind = !fromOtherHost && Object.hasOwn(host.hooks.events, name) ? host.hooks.events[name] : undefined;
  const result = input.tool_response ?? input.error;
  const failed = kind === "tool-failed" || Boolean(fieldsOf(result).error ?? fieldsOf(result).isError);
  const usual: HookEvent = {
    host,
    name,
    kind,
    session: stringOf(input.session_id) || undefined,
    agent: stringOf(input.agent_id),
    cwd: stringOf(input.cwd),
    transcript: stringOf(input.transcript_path),
    cause: stringOf(input.source) || stringOf(input.trigger),
    prompt: typedText(stringOf(input.prompt)),
    tool: { id: stringOf(input.tool_use_id), name: stringOf(input.tool_name), input: input.tool_input, result, failed },
    addsContextOn: host.hooks.addsContextOn,
  };
  return { ...usual, ...host.hooks.read?.(input, usual) };
}

/** Writes only the keys that have a value, as a host may fail a hook for a key that the event does not have. */
export function writeHookReply(event: HookEvent, reply: HookReply): string {
  const { context, message, denial } = reply;
  const specific = denial
    ? { permissionDecision: "deny", permissionDecisionReason: denial }
    : context && { additionalContext: context };
  const hookSpecificOutput = specific ? { hookEventName: event.name, ...specific } : undefined;
  return JSON.stringify(event.host.hooks.write?.(reply, event) ?? { systemMessage: message, hookSpecificOutput });
}
