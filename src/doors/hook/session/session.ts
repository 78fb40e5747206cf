import { appendFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { makePrivateFolder, readBytesIfPresent, writeAtomically } from "../../../base/files.js";
import { parseJsonOr } from "../../../base/json.js";
import { DAY_MS } from "../../../base/time.js";
import type { HookEvent } from "../../../hosts/hook-events.js";
import { sessionsFolder } from "../../../hosts/hook-log.js";
import type { SkillCall } from "../../../hosts/skill-calls.js";
import type { SkillReference } from "../../../load/routing.js";
import type { Action, NewRequest, SkillUse } from "../../../records/task.js";
import type { PromptCounts } from "../../../records/turn-ids.js";
import type { Workspace } from "../../../workspace/workspace.js";

/** One event, with all that answering it needs. */
export interface HookContext {
  readonly workspace: Workspace;
  readonly event: HookEvent;
  readonly session: Session;
  standingOffers(): Promise<SkillReference[]>;
}

/** A skill that the context should hold: whole if it is `sure` and can be pasted, and otherwise as an offer. */
export interface WantedSkill {
  readonly name: string;
  readonly sure?: boolean;
  /** The user called it by name. */
  readonly named?: boolean;
  /** Goes with its offer. */
  readonly remark?: string;
  /** If it was offered before, its name is given again. */
  readonly remind?: boolean;
}

/** The latest prompt. Its tool calls are kept apart. */
export interface CurrentTurn {
  readonly id: string;
  readonly at: number;
  /** Without secrets. */
  readonly prompt: string;
  /** The working folder at the prompt. */
  readonly cwd?: string;
  skills: SkillUse[];
  offers?: { readonly skill: string; readonly open: boolean }[];
  /** The tokens that were taken out of the host's list of skills during it. */
  spared?: number;
  /** The agent has not stopped yet. */
  open: boolean;
  /** The size of the transcript at the prompt. */
  readonly offset?: number;
  /** What the context held before the prompt. */
  readonly heldBefore?: HeldText;
  /** Routed, but neither sent nor logged, as the host takes no context with a prompt. */
  unsent?: { readonly request: NewRequest; readonly skills: WantedSkill[]; readonly residents: WantedSkill[] };
}

/** What a context holds of ours. */
export interface HeldText {
  /** The skills that it holds whole, and those that it was offered, as `contentHash` by key. */
  sent: Record<string, string>;
  offered: Record<string, string>;
  /** The ways to load a skill that it has been told of. */
  explained: string[];
  hasStandingOffers: boolean;
}

/** What a conversation is about, which outlasts a compaction. */
interface Topic {
  recent: string[];
  /** The keys of the skills that were offered for each of the recent prompts. */
  recentOffers: string[][];
  /** The names of the pasted and loaded skills that the work at hand uses, and the prompts since one was needed. */
  active: string[];
  idle: number;
  /** The files that the agent touched, the latest first. */
  files: string[];
  /** The folder of every skill that was pasted or loaded, by key. */
  folders: Record<string, string>;
  /** The part of `sent` that the host brings back after a compaction. */
  lasting: Record<string, string>;
}

export interface SessionState extends HeldText, Topic {
  /** What our installation adds to this context has been counted. */
  isMeasured?: boolean;
  /** The context was compacted, and has not been given back what it needs. */
  compacted?: boolean;
  /** The stored versions that were sent in place of the files, as on probation, by key. */
  versions: Record<string, string | undefined>;
  prompts: PromptCounts;
  /** What was sent since the last request was logged. */
  unloggedTokens: number;
  /** Ids that were seen in calls about runs. */
  runs: string[];
  turn?: CurrentTurn;
  transcriptOffset?: number;
}

interface ToolCall {
  /** The host's, where its transcript has more to tell of the call. */
  readonly id?: string;
  readonly action: Action;
  readonly skills?: SkillCall[];
  /** In place of `skills`, in a file that an earlier release began. */
  readonly used?: readonly string[];
}

/** What is sent on these concerns the subagent's context alone. Its tool calls belong to the user's turn. */
const OF_ONE_CONTEXT: readonly HookEvent["kind"][] = ["start", "prompt", "listing", "search"];
const FORMAT = 1;
const MOST_CALL_BYTES = 4_194_304;

export const noText = (): HeldText => ({ sent: {}, offered: {}, explained: [], hasStandingOffers: false });

/** The part of the state that a new context starts with. */
export function emptyContext(): HeldText & Topic & Pick<SessionState, "compacted" | "isMeasured"> {
  const topic = { recent: [], recentOffers: [], active: [], idle: 0, files: [], folders: {}, lasting: {} };
  return { ...noText(), ...topic, compacted: undefined, isMeasured: undefined };
}

/**
 * What hooks remember of one conversation. Nothing is written before `keep`. Tool calls go to a file of their own,
 * by appending, because hosts run the hooks of parallel calls at the same time.
 */
export class Session {
  readonly state: SessionState;
  readonly #path: string | undefined;
  readonly #asRead: string;
  readonly #effects: (() => void)[] = [];

  constructor(home: string, { host, session, agent, kind }: HookEvent) {
    const context = agent && OF_ONE_CONTEXT.includes(kind) ? `${session}.${agent}` : session;
    this.#path = session && join(sessionsFolder(home), `${host.name}-${context!.replace(/[^\w.-]/g, "_").slice(-150)}`);
    const stored = parseLine<SessionState & { format: number }>(this.#read(".json"));
    const fresh = { format: FORMAT, ...emptyContext(), versions: {}, prompts: {}, unloggedTokens: 0, runs: [] };
    this.state = stored?.format === FORMAT ? { ...fresh, ...stored } : fresh;
    this.#asRead = JSON.stringify(this.state);
    this.later(() => makePrivateFolder(sessionsFolder(home)));
  }

  /** Puts off a write until the reply is sure to reach the host. */
  later(effect: () => void): void {
    this.#effects.push(effect);
  }

  calls(): ToolCall[] {
    const lines = this.#read(".jsonl").split("\n");
    return lines.flatMap((line) => parseLine<ToolCall>(line) ?? []);
  }

  addCall(call: ToolCall): void {
    const file = `${this.#path}.jsonl`;
    this.later(() => {
      if (!this.#path || (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MOST_CALL_BYTES) return;
      appendFileSync(file, `${JSON.stringify(call)}\n`, { mode: 0o600 });
    });
  }

  clearCalls(): void {
    const file = `${this.#path}.jsonl`;
    this.later(() => this.#path && rmSync(file, { force: true }));
  }

  keep(): void {
    for (const effect of this.#effects) effect();
    const text = JSON.stringify(this.state);
    if (this.#path && text !== this.#asRead) writeAtomically(`${this.#path}.json`, text, { durable: false });
  }

  #read(ending: string): string {
    return (this.#path && readBytesIfPresent(this.#path + ending)?.toString()) ?? "";
  }
}

/** A damaged record only means that a skill may be sent again. */
function parseLine<Value>(text: string): Value | undefined {
  return text ? (parseJsonOr(text, undefined) as Value | undefined) : undefined;
}

export function forgetOldSessions(home: string, days: number): void {
  const folder = sessionsFolder(home);
  for (const name of readdirSync(folder)) {
    const changed = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (changed !== undefined && Date.now() - changed > days * DAY_MS) rmSync(join(folder, name), { force: true });
  }
}
