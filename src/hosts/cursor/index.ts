import { join } from "node:path";
import { parseJsonOr } from "../../base/json.js";
import type { Environment } from "../../base/settings/environment.js";
import { stringOf, stringsOf } from "../fields.js";
import type { Host } from "../host.js";

const folder = ({ userHome }: Environment): string => join(userHome, ".cursor");

export const cursor = {
  name: "cursor",
  title: "Cursor",
  folder,
  projectFolder: ".cursor",
  readsSharedFolder: true,
  setUpFiles: [".cursor"],
  hooks: {
    // No `preToolUse`: its reply must allow or deny, and to allow is to grant a permission.
    events: {
      sessionStart: "start",
      beforeSubmitPrompt: "prompt",
      postToolUse: "after-tool",
      postToolUseFailure: "tool-failed",
      preCompact: "compacting",
      stop: "stop",
      sessionEnd: "end",
    },
    addsContextOn: ["start", "after-tool"],
    cap: { limit: 10_000, measure: (text) => text.length },
    invocation: /^\s*\/([^\s/]+)(?!\S)/g,
    silent: true,
    sent: (input) => input.cursor_version !== undefined,
    read(input, { session, cwd, tool }) {
      const output = input.tool_output ?? tool.result ?? input.error_message;
      return {
        session: stringOf(input.conversation_id) || session,
        // On Windows it writes a folder as the path of a URL: `/c:/work`.
        cwd: stringsOf(input.workspace_roots)[0]?.replace(/^\/(?=[a-z]:[\\/])/i, "") || cwd,
        tool: { ...tool, result: parseJsonOr(stringOf(output), output) },
      };
    },
    write: ({ context }, { kind }) =>
      kind === "prompt" ? { continue: true } : { additional_context: context || undefined },
  },
} as const satisfies Host;
