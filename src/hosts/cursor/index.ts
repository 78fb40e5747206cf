import { join } from "node:path";
import { parseJsonOr } from "../../base/json.js";
import type { Environment } from "../../base/settings/environment.js";
import { type Fields, stringOf, stringsOf } from "../fields.js";
import type { Host } from "../host.js";

const folder = ({ userHome }: Environment): string => join(userHome, ".cursor");

/** Its documents do not say so. It was first seen in 3.20, and an older one would drop the skill without a word. */
function takesContextWithPrompt({ cursor_version }: Fields): boolean {
  const [major = 0, minor = 0] = stringOf(cursor_version).split(".").map(Number);
  return major > 3 || (major === 3 && minor >= 20);
}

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
    addsContextOn: ["start", "prompt", "after-tool"],
    cap: { limit: 10_000, measure: (text) => text.length },
    invocation: /^\s*\/([^\s/]+)(?!\S)/g,
    silent: true,
    sent: (input) => input.cursor_version !== undefined,
    read(input, { session, cwd, tool, addsContextOn }) {
      const output = input.tool_output ?? tool.result ?? input.error_message;
      return {
        session: stringOf(input.conversation_id) || session,
        // On Windows it writes a folder as the path of a URL: `/c:/work`.
        cwd: stringsOf(input.workspace_roots)[0]?.replace(/^\/(?=[a-z]:[\\/])/i, "") || cwd,
        tool: { ...tool, result: parseJsonOr(stringOf(output), output) },
        addsContextOn: addsContextOn.filter((kind) => kind !== "prompt" || takesContextWithPrompt(input)),
      };
    },
    write: ({ context }, { kind }) => ({
      continue: kind === "prompt" || undefined,
      additional_context: context || undefined,
    }),
  },
} as const satisfies Host;
