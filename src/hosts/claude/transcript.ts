import { type Fields, fieldsOf, listOf, stringOf, textsOf, timeOf } from "../fields.js";
import { callEvent, type RecordReader, resultEvent, type TurnEvent } from "../turn-events.js";
import { typedText } from "../typed-text.js";

const SKILL_BODY = /^Base directory for this skill: (?:.*[\\/])?([^\\/\r\n]+)/;
const REFUSAL =
  /^The user doesn't want to proceed with this tool use\.[^\n]* To tell you how to proceed, the user said:\s*(\S.*)/s;

/** Claude Code's session files, and its `stream-json` output. */
export const recognises = (record: Fields): boolean => typeof record.type === "string" && sessionOf(record) !== "";

export function open(): RecordReader {
  let sawUser = false;
  const mcpCalls = new Set<unknown>();
  const fromQueue = queueReader();
  return {
    read(record) {
      if (record.type === "system" && record.subtype === "init") {
        sawUser = true;
        return [{ kind: "session", id: sessionOf(record), delegated: false }, folderOf(record)];
      }
      if (record.type === "result" && record.is_error === true) {
        return [{ kind: "error", text: stringOf(record.result) || stringOf(record.subtype) }];
      }
      if (record.type !== "user" && record.type !== "assistant")
        return record.isSidechain === true ? [] : fromQueue(record);
      const events =
        record.type === "user" ? [...fromUser(record), ...refusalsIn(record, mcpCalls)] : fromAssistant(record);
      for (const event of events) if (event.kind === "call" && event.name.startsWith("mcp__")) mcpCalls.add(event.id);
      const delegated = record.isSidechain === true || Boolean(record.parent_tool_use_id);
      // Among the user's own records, a subagent's are part of the user's turn.
      if (delegated && sawUser) return events.filter(({ kind }) => kind === "call" || kind === "result");
      sawUser ||= !delegated;
      return [{ kind: "session", id: sessionOf(record), delegated }, folderOf(record), ...events];
    },
  };
}

const sessionOf = (record: Fields): string => stringOf(record.sessionId ?? record.session_id);
const folderOf = (record: Fields): TurnEvent => ({ kind: "folder", path: stringOf(record.cwd) });

function fromAssistant(record: Fields): TurnEvent[] {
  const { content } = fieldsOf(record.message);
  if (record.isApiErrorMessage === true) return [{ kind: "error", text: textsOf(content).join("\n") }];
  const calls = listOf(content).filter(({ type }) => type === "tool_use");
  return [{ kind: "reply" }, ...calls.map(({ id, name, input }) => callEvent(id, name, input))];
}

/** What the user types while the agent works comes as an attachment, as a removal from the queue, or as both. */
function queueReader(): RecordReader["read"] {
  const cameAs = new Map<string, unknown>();
  return ({ type, reason, content, attachment, timestamp }) => {
    const { type: attached, commandMode = "prompt", prompt = content, origin, isMeta } = fieldsOf(attachment);
    if (attached !== "queued_command" && !(type === "queue-operation" && reason === "absorbed_mid_turn")) return [];
    const text = typedText(textsOf(prompt).join("\n"));
    if (cameAs.get(text) !== type && cameAs.delete(text)) return [];
    cameAs.set(text, type);
    return commandMode === "prompt" ? fromUser({ message: { content: prompt }, origin, isMeta, timestamp }) : [];
  };
}

function fromUser(record: Fields): TurnEvent[] {
  const { content } = fieldsOf(record.message);
  const results = resultsIn(record).map(({ id, text, failed }) => resultEvent(id, text, failed));
  if (results.length > 0) return results;
  if (record.isCompactSummary === true) return [];
  const text = textsOf(content).map(typedText).filter(Boolean).join("\n");
  if (record.isMeta === true || record.isSynthetic === true) {
    // The body follows a typed command as well as a call of the Skill tool, which has named the skill already.
    const skill = record.sourceToolUseID ? undefined : SKILL_BODY.exec(text)?.[1];
    return skill ? [{ kind: "skill", skill }] : [];
  }
  if (text.startsWith("[Request interrupted by user")) {
    return [{ kind: "interrupted", denied: text.includes("for tool use") }];
  }
  const { kind: origin = "human" } = fieldsOf(record.origin);
  return text && origin === "human" ? [{ kind: "prompt", text: asTyped(text), at: timeOf(record.timestamp) }] : [];
}

function resultsIn({ message }: Fields): { id: unknown; text: string; failed: boolean }[] {
  return listOf(fieldsOf(message).content)
    .filter(({ type }) => type === "tool_result")
    .map((part) => ({ id: part.tool_use_id, text: textsOf(part.content).join("\n"), failed: part.is_error === true }));
}

/**
 * What the user said in refusing a call. The host words its own tools' errors, so a file cannot pose as one.
 * An MCP server words its errors itself, so there only the host's mark counts.
 */
function refusalsIn(record: Fields, mcpCalls: ReadonlySet<unknown>): TurnEvent[] {
  return resultsIn(record).flatMap(({ id, text, failed }) => {
    const isUsers = record.toolDenialKind ? record.toolDenialKind === "user-rejected" : failed && !mcpCalls.has(id);
    const said = isUsers ? REFUSAL.exec(text)?.[1] : undefined;
    return said ? [{ kind: "refusal", text: said }] : [];
  });
}

function asTyped(text: string): string {
  if (!text.startsWith("<command-")) return text;
  const name = /<command-name>\/?([^<]*)</.exec(text)?.[1];
  const typed = /<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? "";
  return name ? `/${name} ${typed}`.trim() : text;
}
