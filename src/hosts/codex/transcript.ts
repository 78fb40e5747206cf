import { parseJsonOr } from "../../base/json.js";
import { type Fields, fieldsOf, stringOf, textsOf, timeOf } from "../fields.js";
import { callEvent, type RecordReader, resultEvent, type TurnEvent } from "../turn-events.js";
import { typedText } from "../typed-text.js";
import { scriptOpener } from "./code-mode.js";

const RECORD = /^(?:session_meta|response_item|event_msg|turn_context|thread\.started)$/;
/** It gives each thing that it adds a part of its own. */
const ADDED_PART = /^\s*<(?:[a-z]+_[a-z_]+|skill|\/?image)[> ]/;
const SKILL = /^\s*<skill>\s*<name>([^<]+)<\/name>/;
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)/m;
const COMMIT = /^[0-9a-f]{40,64}$/;
const STATUS_LENGTH = 300;
/** No model answers this fast. */
const COPYING_GAP_MS = 250;

/** Codex's rollout files, and the output of `codex exec --json`. */
export const recognises = (record: Fields): boolean => RECORD.test(stringOf(record.type));

export function open(): RecordReader {
  // A prompt is written twice: as what the model saw, and as an event.
  let promptCameAs: unknown;
  let named = false;
  const withoutCopies = forkFilter();
  const withScriptsOpened = scriptOpener();
  return {
    read(record) {
      // A fork repeats its parent's header after its own.
      if (record.type === "session_meta" && named) return [];
      named ||= record.type === "session_meta";
      return withoutCopies(record, withScriptsOpened(record, eventsOf(record))).filter(({ kind }) => {
        const repeated = kind === "prompt" && promptCameAs !== undefined && promptCameAs !== record.type;
        if (kind === "skill" || kind === "folder") return true;
        promptCameAs = kind === "prompt" && !repeated ? record.type : undefined;
        return !repeated;
      });
    },
  };
}

/**
 * A fork opens with its parent's turns, all written at once and stamped anew. This drops them. A prompt that was given
 * with the fork is written at once too, but its answer is not.
 */
function forkFilter(): (record: Fields, events: TurnEvent[]) => TurnEvent[] {
  let copiedAt: number | undefined;
  let unanswered: TurnEvent[] = [];
  return ({ type, payload, timestamp }, events) => {
    if (type === "session_meta" && fieldsOf(payload).forked_from_id) copiedAt = timeOf(timestamp);
    if (type === "session_meta" || copiedAt === undefined) return events;
    const at = timeOf(timestamp) ?? copiedAt;
    copiedAt = Math.abs(at - copiedAt) < COPYING_GAP_MS ? at : undefined;
    if (copiedAt === undefined) return [...unanswered, ...events];
    const isAnswer = events.some(({ kind }) => kind !== "prompt" && kind !== "skill" && kind !== "folder");
    unanswered = isAnswer ? [] : [...unanswered, ...events];
    return [];
  };
}

function eventsOf(record: Fields): TurnEvent[] {
  const payload = fieldsOf(record.payload);
  switch (record.type) {
    case "session_meta": {
      const { subagent } = fieldsOf(payload.source);
      const parent = stringOf(payload.parent_thread_id ?? fieldsOf(fieldsOf(subagent).thread_spawn).parent_thread_id);
      const revision = COMMIT.exec(stringOf(fieldsOf(payload.git).commit_hash))?.[0];
      return [
        { kind: "session", id: parent || stringOf(payload.id), delegated: Boolean(parent || subagent) },
        { kind: "folder", path: stringOf(payload.cwd), revision },
      ];
    }
    case "turn_context":
      return [{ kind: "folder", path: stringOf(payload.cwd) }];
    case "response_item":
      return fromResponse(payload, timeOf(record.timestamp));
    case "event_msg":
      return fromEvent(payload, timeOf(record.timestamp));
    case "thread.started":
      return [{ kind: "session", id: stringOf(record.thread_id), delegated: false }];
    case "turn.started":
      return [{ kind: "prompt", text: "" }];
    case "item.completed":
      return fromItem(fieldsOf(record.item));
    case "turn.failed":
      return [{ kind: "error", text: stringOf(fieldsOf(record.error).message) }];
    default:
      return [];
  }
}

function fromResponse(item: Fields, at: number | undefined): TurnEvent[] {
  switch (item.type) {
    case "message": {
      if (item.role === "assistant") return [{ kind: "reply" }];
      if (item.role !== "user") return [];
      const texts = textsOf(item.content);
      const typed = typedText(texts.filter((text) => !ADDED_PART.test(text)).join("\n"));
      const skills = texts.flatMap((text) => SKILL.exec(text)?.[1] ?? []);
      return [
        ...(typed ? [{ kind: "prompt" as const, text: typed, at }] : []),
        ...skills.map((skill) => ({ kind: "skill" as const, skill })),
      ];
    }
    case "function_call":
      return [callEvent(item.call_id, item.name, parseJsonOr(stringOf(item.arguments), item.arguments))];
    case "custom_tool_call":
      return [callEvent(item.call_id, item.name, item.input)];
    case "function_call_output":
    case "custom_tool_call_output":
      return [fromOutput(item.call_id, textsOf(item.output).join("\n"))];
    default:
      return [];
  }
}

function fromOutput(id: unknown, text: string): TurnEvent {
  const wrapped = fieldsOf(text.startsWith('{"output"') ? parseJsonOr(text, undefined) : undefined);
  const code = fieldsOf(wrapped.metadata).exit_code ?? EXIT_CODE.exec(text.slice(0, STATUS_LENGTH))?.[1] ?? 0;
  return resultEvent(id, stringOf(wrapped.output) || text, Number(code) !== 0);
}

function fromEvent(event: Fields, at: number | undefined): TurnEvent[] {
  switch (event.type) {
    case "user_message": {
      const text = typedText(stringOf(event.message));
      return text ? [{ kind: "prompt", text, at }] : [];
    }
    case "agent_message":
      return [{ kind: "reply" }];
    case "turn_aborted":
      return event.reason === "interrupted" ? [{ kind: "interrupted" }] : [];
    case "error":
      return [{ kind: "error", text: stringOf(event.message) }];
    default:
      return [];
  }
}

function fromItem(item: Fields): TurnEvent[] {
  const called = (name: unknown, input: unknown, output: string): TurnEvent[] => [
    callEvent(item.id, name, input),
    resultEvent(item.id, output, item.status === "failed"),
  ];
  switch (item.type) {
    case "agent_message":
      return [{ kind: "reply" }];
    case "command_execution":
      return called("shell", item.command, stringOf(item.aggregated_output) || `Exit code: ${item.exit_code}`);
    case "mcp_tool_call":
      return called(`mcp__${item.server}__${item.tool}`, item.arguments, stringOf(fieldsOf(item.error).message));
    case "file_change":
      return called("apply_patch", item.changes, "");
    default:
      return [];
  }
}
