import { english, type Text } from "../base/messages/message.js";
import type { SkillCall } from "../hosts/skill-calls.js";
import type { TurnEvent } from "../hosts/turn-events.js";
import { looksLikeApproval, looksLikeCorrection, looksLikeFailureReport } from "./correction.js";
import { inferredFailures } from "./inferred-failures.js";
import { answersOutage, looksEnvironmental } from "./outages.js";
import { revisionsIn } from "./revision.js";
import type { Action, Choices, NewTask, SkillUse, Task } from "./task.js";
import { nextTurnId, type PromptCounts } from "./turn-ids.js";

/** The text of a task whose prompt is not known, as a headless run's output leaves it out. */
export const NO_PROMPT = "(unrecorded)";

export type TurnTask = NewTask & Pick<Task, "id" | "at" | "skills" | "actions">;

type Ending = Extract<TurnEvent, { kind: "interrupted" | "error" }>;
type Folder = Extract<TurnEvent, { kind: "folder" }>;

/** One prompt and what followed it. */
export interface Turn {
  readonly task: TurnTask;
  /** Whether the task's time is that of its prompt. */
  readonly timed: boolean;
  /** Whether it is a subagent's. */
  readonly delegated: boolean;
  /** The task's skills, but for those that our MCP server gave, and so has logged. */
  readonly loaded: readonly string[];
  readonly ending?: Ending;
}

/** Where to take up a transcript that has grown: at its last turn, which may have gone on. It holds no text. */
export interface Bookmark {
  readonly host: string;
  readonly offset: number;
  readonly session: { readonly id: string; readonly delegated: boolean };
  readonly counts: Readonly<Record<string, PromptCounts>>;
}

interface OpenTurn extends Pick<Bookmark, "offset" | "session"> {
  readonly prompt: Extract<TurnEvent, { kind: "prompt" }>;
  readonly skills: SkillUse[];
  readonly offers: Extract<TurnEvent, { kind: "offer" }>[];
  readonly calls: Map<string, { action: Action; skills: readonly SkillCall[] }>;
  /** What the user said to it: in refusing calls, and then in the next prompts. */
  readonly reactions: string[];
  /** False for a built-in command or a blocked prompt, which are no tasks. */
  answered?: boolean;
  folder?: Folder;
  ending?: Ending;
}

const MAX_CALLS = 1_000;
/** An agent that reads more skills than this in one turn is looking through them, not following them. */
const MOST_SKILLS_READ = 3;
/** So is one that was asked about skills, and not to use one. */
const ABOUT_SKILLS = /\bskills?\b|技能/i;
const USING_A_SKILL =
  /\b(?:use|using|run|follow|apply|load|with|via)\b[^.!?\n]{0,50}\bskills?\b|[用按跑][^。，\n]{0,40}(?:技能|skill)/i;

/** Makes tasks of a conversation's events, from a hook or a transcript. A turn is finished once the next is answered. */
export class TurnCollector {
  readonly #host: string;
  readonly #at: number;
  readonly #counts: Map<string, PromptCounts>;
  readonly #revisions = new Map<string, ReturnType<typeof revisionsIn>>();
  #session: Bookmark["session"];
  #folder?: Folder;
  /** The last answered turn, and the prompts since. */
  readonly #held: OpenTurn[] = [];
  readonly #finished: Turn[] = [];

  /** `session` and `at` stand in where the events name no session or time. */
  constructor({ host, session, at }: { host: string; session: string; at: number }, from?: Bookmark) {
    this.#host = host;
    this.#at = at;
    this.#session = from?.session ?? { id: session, delegated: false };
    this.#counts = new Map(Object.entries(from?.counts ?? {}));
  }

  /** `offset` is the event's place in its transcript. */
  add(event: TurnEvent, offset = 0): void {
    if (event.kind === "session") {
      this.#session = { id: event.id || this.#session.id, delegated: event.delegated };
    } else if (event.kind === "folder") {
      if (event.path && event.path !== this.#folder?.path) this.#folder = event;
    } else if (event.kind === "prompt") {
      const [last] = this.#held;
      if (!event.rewound && last?.session.id === this.#session.id) last.reactions.push(event.text);
      this.#open(event, offset);
    } else {
      const turn = this.#held.at(-1) ?? this.#open({ kind: "prompt", text: "" }, offset);
      apply(turn, event);
      if (!turn.answered) return;
      turn.folder ??= this.#folder;
      // The turn may commit, so the host's word holds for no later one.
      if (this.#folder?.revision) this.#folder = { ...this.#folder, revision: undefined };
      this.#finish(this.#held.length - 1);
    }
  }

  /** Hands over the turns finished so far. */
  take(): Turn[] {
    return this.#finished.splice(0);
  }

  /** Finishes the last turn too. There is no bookmark where reading has to start afresh. */
  end(): Bookmark | undefined {
    const [first] = this.#held;
    const counts = structuredClone(Object.fromEntries(this.#counts));
    this.#finish(this.#held.length);
    return first?.offset ? { offset: first.offset, session: first.session, counts, host: this.#host } : undefined;
  }

  #open(prompt: OpenTurn["prompt"], offset: number): OpenTurn {
    const turn = { session: this.#session, offset, prompt, skills: [], offers: [], calls: new Map(), reactions: [] };
    this.#held.push(turn);
    return turn;
  }

  #placeOf({ folder, prompt: { at } }: OpenTurn): Pick<Task, "project" | "revision"> {
    if (!folder) return {};
    const revisionAt = this.#revisions.get(folder.path) ?? revisionsIn(folder.path);
    this.#revisions.set(folder.path, revisionAt);
    return { project: folder.path, revision: folder.revision ?? (at === undefined ? undefined : revisionAt(at)) };
  }

  #finish(count: number): void {
    for (const turn of this.#held.splice(0, count)) {
      const { session, prompt, ending } = turn;
      const counts = this.#counts.get(session.id) ?? {};
      this.#counts.set(session.id, counts);
      const id = prompt.id ?? nextTurnId(this.#host, session.id, prompt.text, counts);
      if (!turn.answered) continue;
      const called = skillsCalled(turn);
      const versionOf = (skill: string): string | undefined => turn.skills.find((use) => use.skill === skill)?.version;
      const actions = [...turn.calls.values()].map(({ action }) => action);
      const task = {
        id,
        at: prompt.at ?? this.#at,
        task: prompt.text || NO_PROMPT,
        skills: [...turn.skills, ...called.map(({ skill }) => ({ skill, version: versionOf(skill) }))],
        choices: choicesOf(turn, called),
        actions,
        source: this.#host,
        session: session.id || undefined,
        ...this.#placeOf(turn),
        ...outcomeOf(turn, actions),
      };
      const loaded = [
        ...turn.skills.filter(({ inferred }) => !inferred),
        ...called.filter(({ how }) => how !== "served" && how !== "applied"),
      ].map(({ skill }) => skill);
      this.#finished.push({ task, timed: prompt.at !== undefined, delegated: session.delegated, loaded, ending });
    }
  }
}

function apply(turn: OpenTurn, event: Exclude<TurnEvent, { kind: "session" | "folder" | "prompt" }>): void {
  if (event.kind !== "skill" && event.kind !== "offer") turn.answered = true;
  switch (event.kind) {
    case "skill":
      turn.skills.push({ skill: event.skill, inferred: event.inferred, version: event.version });
      break;
    case "offer":
      turn.offers.push(event);
      break;
    case "reply":
      // The agent went on after an error or a refusal, so the turn did not end there.
      if (turn.ending?.kind === "error" || turn.ending?.denied) turn.ending = undefined;
      break;
    case "call": {
      const { kind: _, id, skills = [], ...action } = event;
      if (turn.calls.size >= MAX_CALLS && skills.length === 0) break;
      turn.calls.set(id || `#${turn.calls.size}`, { action, skills });
      break;
    }
    case "result": {
      const call = turn.calls.get(event.id);
      if (call) call.action = { ...call.action, result: event.text, failed: event.failed };
      break;
    }
    case "refusal":
      turn.reactions.push(event.text);
      break;
    default:
      turn.ending = event;
  }
}

/** The calls that put a skill to use. Browsing or editing one does not. */
function skillsCalled({ calls, prompt, offers }: OpenTurn): SkillCall[] {
  const touched = [...calls.values()].flatMap(({ action, skills }) => (action.failed ? [] : skills));
  const named = (wanted: SkillCall["how"]): Set<string> =>
    new Set(touched.filter(({ how }) => how === wanted).map(({ skill }) => skill));
  const [edited, read] = [named("edited"), named("read")];
  const isAboutSkills = ABOUT_SKILLS.test(prompt.text) && !USING_A_SKILL.test(prompt.text);
  const isBrowsed = (skill: string): boolean =>
    read.size > MOST_SKILLS_READ || (isAboutSkills && !offers.some((offer) => offer.skill === skill));
  return touched.filter(
    ({ skill, how }) => how === "activated" || how === "served" || !(edited.has(skill) || isBrowsed(skill)),
  );
}

function choicesOf({ offers, calls }: OpenTurn, called: readonly SkillCall[]): Choices {
  // A load that failed, or a look at the skill, is no refusal of it.
  const touched = new Set([...calls.values()].flatMap(({ skills }) => skills.map(({ skill }) => skill)));
  return Object.fromEntries([
    ...offers.map(({ skill, open }) => [skill, open || touched.has(skill) ? "open" : "passed"]),
    ...called.filter(({ how }) => how !== "applied").map(({ skill }) => [skill, "taken"]),
  ]);
}

function outcomeOf({ ending, session, reactions }: OpenTurn, actions: readonly Action[]): Partial<Task> {
  let outcome = ending ? endedBy(ending) : {};
  // A subagent's prompts are another agent's words, not the user's.
  for (const prompt of session.delegated ? [] : reactions) {
    outcome = judgeByNextPrompt({ ...outcome, actions }, prompt) ?? outcome;
  }
  return outcome;
}

/** The outcome that the user's next prompt gives a task, if any. A reported outcome stands, as does a correction. */
export function judgeByNextPrompt(task: Partial<Task>, prompt: string): Partial<Task> | undefined {
  const unknown = (task.outcome ?? "unknown") === "unknown";
  if (task.correction || !(unknown || task.outcomeInferred)) return undefined;
  if (looksLikeCorrection(prompt)) return corrected(prompt, task.actions);
  if (looksLikeFailureReport(prompt)) return failed(inferredFailures.broken(), looksEnvironmental(prompt));
  return unknown && looksLikeApproval(prompt) ? { outcome: "success", outcomeInferred: true } : undefined;
}

function corrected(correction: string, actions: readonly Action[] | undefined): Partial<Task> {
  if (answersOutage(correction, actions)) return failed(inferredFailures.outage(), true);
  return { ...failed(inferredFailures.corrected(), false), correction };
}

function endedBy(ending: Ending): Partial<Task> {
  if (ending.kind === "error") return failed(ending.text || inferredFailures.hostFailed(), true);
  // People also interrupt to add something or to change their minds. What they say next tells which it was.
  return ending.denied ? failed(inferredFailures.denied(), true) : {};
}

function failed(failure: Text, environmental: boolean): Partial<Task> {
  return { outcome: "failure", outcomeInferred: true, environmental, failure: english(failure) };
}
