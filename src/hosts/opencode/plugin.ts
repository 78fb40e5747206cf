import { execFile } from "node:child_process";

// Runs inside OpenCode, which has no command hooks. It passes OpenCode's events to `repertoire hook opencode`.

const HOOK_MS = 10_000;
/** OpenCode's names for the inputs that a hook reads under the usual ones. */
const USUAL_NAMES: Readonly<Record<string, string>> = { filePath: "file_path", patchText: "command" };

interface Reply {
  readonly systemMessage?: string;
  readonly hookSpecificOutput?: { readonly additionalContext?: string };
}

interface Part {
  readonly id: string;
  readonly type: string;
  readonly sessionID: string;
  readonly messageID: string;
  readonly text?: string;
  readonly synthetic?: boolean;
  readonly tool?: string;
  readonly state?: { readonly status: string; readonly input?: object; readonly error?: string };
}

interface OpenCode {
  readonly directory: string;
  readonly client: { readonly tui: { showToast(call: { body: object }): Promise<unknown> } };
}

interface BusEvent {
  readonly type: string;
  readonly properties: {
    readonly sessionID: string;
    readonly info?: { readonly id: string; readonly parentID?: string };
    readonly part?: Part;
  };
}

/** `command` runs the hook. */
export function pluginFor(command: readonly string[]): object {
  return { id: "repertoire", server: async (opencode: OpenCode) => handlers(command, opencode) };
}

function handlers(command: readonly string[], { directory, client }: OpenCode): object {
  /** By a subagent's session, the one that started it. */
  const parents = new Map<string, string>();
  let pending: Promise<unknown> = Promise.resolve();

  /** Gives the context to add. Calls go one by one, as OpenCode does not wait for those that its events start. */
  async function send(name: string, session: string, fields: object = {}): Promise<string | undefined> {
    const parent = parents.get(session);
    const who = parent ? { session_id: parent, agent_id: session } : { session_id: session };
    const call = pending.then(() => runHook(command, { hook_event_name: name, cwd: directory, ...who, ...fields }));
    pending = call;
    const { systemMessage: message, hookSpecificOutput } = await call;
    if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => undefined);
    return hookSpecificOutput?.additionalContext;
  }

  return {
    async "chat.message"({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) {
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      if (parents.has(sessionID) || typed.length === 0) return;
      const text = await send("chat.message", sessionID, { prompt: typed.map((part) => part.text).join("\n") });
      const { id, messageID } = parts.at(-1)!;
      // Parts are ordered by their ids. A synthetic one reaches the model, and is not shown as the user's words.
      if (text) parts.push({ id: `${id}r`, sessionID, messageID, type: "text", text, synthetic: true });
    },

    async "tool.execute.after"(
      { tool, sessionID, args }: { tool: string; sessionID: string; args?: object },
      { output, metadata }: { output?: string; metadata?: { exit?: number } } = {},
    ) {
      const tool_response = metadata?.exit ? { error: `Exit code ${metadata.exit}\n${output}` } : output;
      await send("tool.execute.after", sessionID, { ...toolCall(tool, args), tool_response });
    },

    async event({ event: { type, properties } }: { event: BusEvent }) {
      const { sessionID, info, part } = properties;
      if (type === "session.created" && info?.parentID) {
        parents.set(info.id, parents.get(info.parentID) ?? info.parentID);
      } else if (type === "message.part.updated" && part?.state?.status === "error") {
        await send("tool.error", part.sessionID, { ...toolCall(part.tool, part.state.input), error: part.state.error });
      } else if ((type === "session.idle" || type === "session.compacted") && !parents.has(sessionID)) {
        // "manual" tells the hook that the compaction is certain.
        await send(type, sessionID, { trigger: type === "session.compacted" ? "manual" : undefined });
      }
    },

    dispose: async () => void (await pending),
  };
}

function toolCall(name: string | undefined, input: object = {}): object {
  const fields = Object.entries(input).map(([key, value]) => [USUAL_NAMES[key] ?? key, value]);
  return { tool_name: name, tool_input: Object.fromEntries(fields) };
}

/** Never fails, as an error here would cost the user the prompt. */
function runHook([program, ...words]: readonly string[], event: object): Promise<Reply> {
  return new Promise<string>((resolve) => {
    const hook = execFile(program!, words, { timeout: HOOK_MS, windowsHide: true }, (_, reply) => resolve(reply));
    hook.stdin?.on("error", () => undefined).end(JSON.stringify(event));
  })
    .then((reply) => JSON.parse(reply))
    .catch(() => ({}));
}
