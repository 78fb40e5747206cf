export const hookHosts = ["claude", "codex", "gemini", "cursor"] as const;

export type HookHost = (typeof hookHosts)[number];

export function isHookHost(name: string | undefined): name is HookHost {
  return hookHosts.includes(name as HookHost);
}

/** What happened, whatever the host calls it. */
export type EventKind =
  "start" | "prompt" | "before-tool" | "after-tool" | "tool-failed" | "compacting" | "stop" | "end";

export interface HookProtocol {
  /** The events that `install` subscribes to, by the host's names. */
  readonly events: Readonly<Record<string, EventKind>>;
  /** The events whose reply can add context. */
  readonly addsContextOn: readonly EventKind[];
  /** The most context in one reply. */
  readonly cap: { readonly limit: number; readonly measure: (text: string) => number };
  /** Finds the skills that a prompt invokes, which the host loads by itself. Gemini CLI does that before any hook. */
  readonly invocation?: RegExp;
}

const inCharacters = { limit: 10_000, measure: (text: string): number => text.length };
const leadingSlash = /^\s*\/([^\s/]+)(?!\S)/g;

const sharedEvents = {
  SessionStart: "start",
  UserPromptSubmit: "prompt",
  PreToolUse: "before-tool",
  PostToolUse: "after-tool",
  Stop: "stop",
  SessionEnd: "end",
} as const;

export const hookProtocols: Readonly<Record<HookHost, HookProtocol>> = {
  claude: {
    events: { ...sharedEvents, PostToolUseFailure: "tool-failed" },
    addsContextOn: ["start", "prompt"],
    cap: inCharacters,
    invocation: leadingSlash,
  },
  codex: {
    events: sharedEvents,
    addsContextOn: ["start", "prompt"],
    cap: { limit: 10_000, measure: (text) => Buffer.byteLength(text) },
    invocation: /(?<![\w$])\$([\w:-]+)/g,
  },
  gemini: {
    events: {
      SessionStart: "start",
      BeforeAgent: "prompt",
      BeforeTool: "before-tool",
      AfterTool: "after-tool",
      PreCompress: "compacting",
      AfterAgent: "stop",
      SessionEnd: "end",
    },
    addsContextOn: ["start", "prompt", "after-tool"],
    cap: { ...inCharacters, limit: Number.POSITIVE_INFINITY },
  },
  // No `preToolUse`: its reply must allow or deny, and to allow is to grant a permission.
  cursor: {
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
    cap: inCharacters,
    invocation: leadingSlash,
  },
};

/** The session in which `install` tries a hook. Nothing of it is kept. */
export const CHECK_SESSION = "repertoire-check";
