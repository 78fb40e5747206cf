import { type Fields, fieldsOf, listOf, stringOf, textsOf, timeOf } from "../fields.js";
import { callEvent, type RecordReader, resultEvent, type TurnEvent } from "../turn-events.js";
import { typedText } from "../typed-text.js";

const SKILL_BODY = /^Base directory for this skill: (?:.*[\\/])?([^\\/\r\n]+)/;
const REFUSED = "The user doesn't want to proceed with this tool use.";

/** Claude Code's session files, and its `stream-json` output. */
export const recognises = (record: Fields): boolean => typeof record.type === "string" && sessionOf(record) !== "";

export function open(): RecordReader {
  let sawUser = false;
  return {
    read(record) {
      if (record.type === "system" && record.subtype === "init") {
        sawUser = true;
        return [{ kind: "session", id: sessionOf(record), delegated: false }, folderOf(record)];
      }
      if (record.type === "result" && record.is_error === true) {
        return [{ kind: "error", text: stringOf(record.result) || stringOf(record.subtype) }];
      }
      if (record.type === "attachment") return record.isSidechain === true ? [] : fromAttachment(record);
      if (record.type !== "user" && record.type !== "assistant") return [];
      const events = record.type === "user" ? fromUser(record) : fromAssistant(record);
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

/** What the user types while the agent works is no message of its own. */
function fromAttachment({ attachment, timestamp }: Fields): TurnEvent[] {
  const { type, commandMode = "prompt", prompt, origin, isMeta } = fieldsOf(attachment);
  if (type !== "queued_command" || commandMode !== "prompt") return [];
  return fromUser({ message: { content: prompt }, origin, isMeta, timestamp });
}

function fromUser(record: Fields): TurnEvent[] {
  const { content } = fieldsOf(record.message);
  const results = listOf(content).filter(({ type }) => type === "tool_result");
  if (results.length > 0) return results.flatMap(fromResult);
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

function fromResult({ tool_use_id: id, content, is_error: failed }: Fields): TurnEvent[] {
  const text = textsOf(content).join("\n");
  const said = text.startsWith(REFUSED) ? /the user said:\s*(\S.*)/s.exec(text)?.[1] : undefined;
  const result = resultEvent(id, text, failed === true);
  return said ? [result, { kind: "correction", text: said }] : [result];
}

function asTyped(text: string): string {
  if (!text.startsWith("<command-")) return text;
  const name = /<command-name>\/?([^<]*)</.exec(text)?.[1];
  const typed = /<command-args>(.*)<\/command-args>/s.exec(text)?.[1] ?? "";
  return name ? `/${name} ${typed}`.trim() : text;
}
