import type { Text } from "../../base/messages/message.js";
import { brief } from "../../base/text.js";
import type { AskEvent } from "../../run/agent/ask.js";
import type { PermissionRequest } from "../../run/agent/permission.js";
import { CONTROL_TOOL } from "../../run/conversation/wording.js";
import { asText } from "../../run/tool.js";
import { messages } from "./commands/runs-messages.js";
import { say } from "./language.js";
import { isYes, printable, prompt, warn } from "./terminal.js";
import { term } from "./terms.js";

export interface AskDisplay {
  show(event: AskEvent): void;
  confirm(request: PermissionRequest, signal: AbortSignal): Promise<boolean>;
  endLine(): void;
}

/** The model's words go to stdout as they arrive, unless `quiet`; progress and questions go to stderr. */
export function askDisplay({ quiet }: { readonly quiet: boolean }): AskDisplay {
  const allowed = new Set<string>();
  let midLine = false;
  const endLine = (): void => {
    if (midLine) process.stdout.write("\n");
    midLine = false;
  };
  return {
    endLine,
    show(event) {
      if (event.kind === "text" && event.text && !quiet) {
        process.stdout.write(printable(event.text));
        midLine = !event.text.endsWith("\n");
      }
      const line = progressLine(event);
      if (!line) return;
      endLine();
      warn(line);
    },
    async confirm({ kind, message }, signal) {
      if (allowed.has(kind)) return true;
      if (!process.stdin.isTTY) {
        warn(messages.noTerminal());
        return false;
      }
      const question = messages.mayIt({ action: printable(say(message)).replace(/\s+/g, " ") });
      const answer = await prompt(question, signal);
      if (/^(?:a|all|全部)$/i.test(answer)) allowed.add(kind);
      return allowed.has(kind) || isYes(answer);
    },
  };
}

function progressLine(event: AskEvent): Text | false {
  switch (event.kind) {
    case "loaded":
      return messages.loaded({ skill: event.skill });
    case "step":
      return event.title
        ? messages.step({ step: event.step, total: event.total, title: event.title })
        : messages.allDone();
    case "finished":
      return messages.finished({ run: event.run, status: term(event.status) });
    case "call":
      return event.tool !== CONTROL_TOOL && `  ${event.tool} ${brief(asText(event.input), 100)}`;
    case "result":
      return event.failed && `  ! ${brief(event.text, 200)}`;
    default:
      return false;
  }
}
