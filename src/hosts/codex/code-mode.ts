import { type Fields, fieldsOf, stringOf, stringsOf, textsOf } from "../fields.js";
import { callEvent, resultEvent, type TurnEvent } from "../turn-events.js";

// In code mode the model has one tool, `exec`, which runs a script. What the script does is told only in events.

const SCRIPT_TOOLS = ["exec", "wait"];
const SCRIPT_FAILED = "Script failed";

/** Puts what a script did in the place of its call. The script itself stays if it threw, or did nothing that is told. */
export function scriptOpener(): (record: Fields, events: TurnEvent[]) => TurnEvent[] {
  const scripts = new Map<string, TurnEvent>();
  const direct = new Set<unknown>();
  let hasActed = false;
  return ({ type, payload }, events) => {
    const { type: told, item } = fieldsOf(payload);
    if (type === "event_msg" && told === "item_completed") {
      const actions = direct.has(fieldsOf(item).id) ? [] : actionOf(fieldsOf(item));
      hasActed ||= actions.length > 0;
      return actions;
    }
    const [event] = events;
    if (event?.kind === "call" && SCRIPT_TOOLS.includes(event.name)) {
      // A `wait` only goes on with the script before it.
      if (event.name === "exec") hasActed = false;
      scripts.set(event.id!, event);
      return [{ kind: "reply" }];
    }
    if (event?.kind === "call") direct.add(event.id);
    const script = event?.kind === "result" && scripts.get(event.id);
    if (!script) return events;
    scripts.delete(event.id);
    const output = textsOf(fieldsOf(payload).output).join("\n");
    const failed = output.startsWith(SCRIPT_FAILED);
    return failed || !hasActed ? [script, resultEvent(event.id, output, failed)] : [];
  };
}

/** Under the name that hooks give it. */
function actionOf(item: Fields): TurnEvent[] {
  const called = (name: string, input: unknown, output: string): TurnEvent[] => [
    callEvent(item.id, name, input),
    resultEvent(item.id, output, item.status === "failed"),
  ];
  switch (item.type) {
    case "CommandExecution":
      return called(
        "Bash",
        stringsOf(item.command).at(-1),
        stringOf(item.aggregated_output) || `Exit code: ${item.exit_code}`,
      );
    case "McpToolCall": {
      const output = textsOf(fieldsOf(item.result).content).join("\n") || stringOf(fieldsOf(item.error).message);
      return called(`mcp__${item.server}__${item.tool}`, item.arguments, output);
    }
    case "FileChange": {
      const files = Object.keys(fieldsOf(item.changes)).map((path) => `*** Update File: ${path}`);
      return called("apply_patch", files.join("\n"), stringOf(item.stderr) || stringOf(item.stdout));
    }
    default:
      return [];
  }
}
