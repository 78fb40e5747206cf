import { dirname, join } from "node:path";
import { readTextIfPresent } from "../../base/files.js";
import { type Fields, fieldsOf, listOf, stringOf, textsOf, timeOf } from "../fields.js";
import { callEvent, type RecordReader, resultEvent, type TurnEvent } from "../turn-events.js";
import { typedText } from "../typed-text.js";
import { AFTER_SUMMARY, COMMAND_FAILED } from "./index.js";

interface Message {
  readonly type: unknown;
  readonly timestamp: unknown;
  readonly said: readonly TurnEvent[];
  readonly calls: readonly TurnEvent[];
  rewound?: boolean;
}

const NOT_A_TURN: Message = { type: undefined, timestamp: undefined, said: [], calls: [] };

/** Gemini CLI's session logs, and the single object that older releases wrote. */
export const recognises = (record: Fields): boolean =>
  typeof record.sessionId === "string" && ("projectHash" in record || "messages" in record);

export function open(path: string): RecordReader {
  let session: TurnEvent | undefined;
  const messages = new Map<unknown, Message>();
  let latest: unknown;
  let copying = false;

  const put = (fields: Fields): void => {
    const before = messages.get(fields.id);
    // Compression writes a summary as the user's, an answer to it, and then the latest turns again under new ids.
    const compressed = !before && fields.type === "gemini" && textsOf(fields.content)[0] === AFTER_SUMMARY;
    if (compressed) messages.set(latest, NOT_A_TURN);
    copying ||= compressed;
    latest = fields.id;
    if (before === NOT_A_TURN) return;
    if (copying && !before) return void messages.set(fields.id, NOT_A_TURN);
    const { type = before?.type, timestamp = before?.timestamp } = fields;
    const said = "content" in fields ? saidIn(type, fields, timeOf(timestamp)) : (before?.said ?? []);
    const calls = "toolCalls" in fields ? listOf(fields.toolCalls).flatMap(fromCall) : (before?.calls ?? []);
    messages.set(fields.id, { type, timestamp, said, calls });
  };
  const rewindTo = (id: unknown): void => {
    let reached = false;
    for (const [key, message] of messages) {
      reached ||= key === id;
      if (reached && message !== NOT_A_TURN) message.rewound = true;
    }
  };

  return {
    read(record) {
      if (typeof record.sessionId === "string") {
        session ??= { kind: "session", id: record.sessionId, delegated: record.kind === "subagent" };
      }
      if (typeof record.id === "string") put(record);
      if ("$rewindTo" in record) rewindTo(record.$rewindTo);
      // Compression drops messages from the list, but what they tell of did happen.
      for (const message of listOf(fieldsOf(record.$set).messages)) put(message);
      for (const message of listOf(record.messages)) {
        put(message);
        // A single object holds each turn once.
        copying = false;
      }
      if ("$set" in record || "$patch" in record) copying = false;
      const patch = fieldsOf(record.$patch);
      for (const change of [{ ...patch, ...fieldsOf(patch.updates) }, ...listOf(patch.updates)]) {
        if (messages.has(change.id) && "content" in change) put({ id: change.id, content: change.content });
      }
      return [];
    },
    replay: () => [...(session ? [session] : []), folderOf(path), ...[...messages.values()].flatMap(eventsOf)],
  };
}

/** A log holds only a hash of its project's folder. The path is in a file beside the `chats` folder. */
function folderOf(log: string): TurnEvent {
  return { kind: "folder", path: readTextIfPresent(join(dirname(log), "..", ".project_root"))?.trim() ?? "" };
}

/** A rewound prompt stays, marked, because a hook has counted it. */
function eventsOf({ said, calls, rewound }: Message): TurnEvent[] {
  if (!rewound) return [...said, ...calls];
  return said.flatMap((event) => (event.kind === "prompt" ? [{ ...event, rewound }] : []));
}

function saidIn(type: unknown, message: Fields, at: number | undefined): TurnEvent[] {
  if (type === "gemini") return [{ kind: "reply" }];
  const text = textsOf(message.displayContent ?? message.content).join("");
  if (type === "error") return [{ kind: "error", text }];
  if (type === "info") return /^(?:User cancelled|Request cancelled)/.test(text) ? [{ kind: "interrupted" }] : [];
  // A tool's response is sent in the user's role, and the files that it read may follow as plain text.
  const isResponse = listOf(message.content).some((part) => "functionResponse" in part);
  const typed = type === "user" && !isResponse && !text.startsWith("System: ") ? typedText(text) : "";
  return typed ? [{ kind: "prompt", text: typed, at }] : [];
}

function fromCall({ id, name, args, result, status }: Fields): TurnEvent[] {
  const response = fieldsOf(fieldsOf(listOf(result)[0]?.functionResponse).response);
  const text = stringOf(response.error) || stringOf(response.output) || textsOf(result).join("\n");
  const exited = name === "run_shell_command" && COMMAND_FAILED.test(text);
  const failed = status === "error" || status === "cancelled" || exited;
  const events = [callEvent(id, name, args), resultEvent(id, text, failed)];
  return status === "cancelled" ? [...events, { kind: "interrupted", denied: true }] : events;
}
