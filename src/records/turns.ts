import { redact, redactWithin } from "../base/redact.js";
import { looksLikeApproval, looksLikeCorrection } from "../hosts/correction.js";
import type { SkillCall } from "../hosts/skill-calls.js";
import type { TranscriptEvent } from "../hosts/transcripts/events.js";
import { nextTurnId, type PromptCounts } from "../hosts/turn-ids.js";
import type { Action } from "./task.js";

interface Session {
  readonly id: string;
  readonly delegated: boolean;
}

/** One prompt of a transcript and what followed it. */
export interface Turn {
  readonly id: string;
  readonly session: Session;
  readonly at?: number;
  /** Empty where a headless run's output leaves it out. */
  readonly prompt: string;
  readonly skills: readonly SkillCall[];
  readonly actions: readonly Action[];
  readonly ending?: Extract<TranscriptEvent, { kind: "interrupted" | "error" }>;
  /** What the user said of it. */
  readonly correction?: string;
  readonly approved?: boolean;
}

/** Where to take up a transcript that has grown: at its last turn, which may have gone on. It holds no text. */
export interface Bookmark {
  readonly offset: number;
  readonly session: Session;
  readonly counts: Readonly<Record<string, PromptCounts>>;
}

interface OpenTurn {
  readonly session: Session;
  readonly offset: number;
  readonly at?: number;
  readonly prompt: string;
  readonly typedSkills: SkillCall[];
  readonly calls: Map<string, { action: Action; skills: readonly SkillCall[] }>;
  /** False for a built-in command or a blocked prompt, which are no tasks. */
  answered: boolean;
  ending?: Turn["ending"];
  correction?: string;
  approved?: boolean;
}

const MAX_CALLS = 1_000;
const EXCERPT = 300;
const FAILURE_EXCERPT = 1_000;
/** An agent that reads more skills than this in one turn is looking through them, not following them. */
const MOST_SKILLS_READ = 3;

/** Gathers a transcript's events into turns. A turn is finished once the next has been answered. */
export class TurnCollector {
  readonly #host: string;
  readonly #counts: Map<string, PromptCounts>;
  #session: Session;
  /** The last answered turn, and the prompts since. */
  #held: OpenTurn[] = [];
  #finished: Turn[] = [];

  /** `session` stands in until the transcript names its own. */
  constructor(host: string, session: string, from?: Bookmark) {
    this.#host = host;
    this.#session = from?.session ?? { id: session, delegated: false };
    this.#counts = new Map(Object.entries(from?.counts ?? {}));
  }

  add(event: TranscriptEvent, offset: number): void {
    if (event.kind === "session") {
      this.#session = { id: event.id || this.#session.id, delegated: event.delegated };
    } else if (event.kind === "prompt") {
      if (!event.rewound) this.#judgeLastTurn(event.text);
      this.#open(event.text, offset, event.at);
    } else {
      const turn = this.#held.at(-1) ?? this.#open("", offset);
      apply(turn, event);
      if (turn.answered) this.#finish(this.#held.length - 1);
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
    return first?.offset ? { offset: first.offset, session: first.session, counts } : undefined;
  }

  #open(prompt: string, offset: number, at?: number): OpenTurn {
    const turn = { session: this.#session, offset, at, prompt, typedSkills: [], calls: new Map(), answered: false };
    this.#held.push(turn);
    return turn;
  }

  #judgeLastTurn(prompt: string): void {
    const [last] = this.#held;
    if (!last?.answered || last.session.delegated || last.session.id !== this.#session.id) return;
    if (looksLikeCorrection(prompt)) last.correction ??= prompt;
    else last.approved ||= looksLikeApproval(prompt);
  }

  #finish(count: number): void {
    for (const turn of this.#held.splice(0, count)) {
      const { session, at, prompt, ending, correction, approved } = turn;
      const counts = this.#counts.get(session.id) ?? {};
      this.#counts.set(session.id, counts);
      const id = nextTurnId(this.#host, session.id, prompt, counts);
      if (!turn.answered) continue;
      const actions = [...turn.calls.values()].map(({ action }) => action);
      this.#finished.push({ id, session, at, prompt, skills: skillsUsed(turn), actions, ending, correction, approved });
    }
  }
}

function apply(turn: OpenTurn, event: Exclude<TranscriptEvent, { kind: "session" | "prompt" }>): void {
  if (event.kind !== "skill") turn.answered = true;
  switch (event.kind) {
    case "skill":
      turn.typedSkills.push({ skill: event.name, how: "activated" });
      break;
    case "reply":
      // The agent went on after an error or a refusal, so the turn did not end there.
      if (turn.ending?.kind === "error" || turn.ending?.denied) turn.ending = undefined;
      break;
    case "call":
      if (turn.calls.size >= MAX_CALLS && event.skills.length === 0) break;
      turn.calls.set(event.id || `#${turn.calls.size}`, {
        action: { name: event.name, input: excerpt(event.input) },
        skills: event.skills,
      });
      break;
    case "result": {
      const call = turn.calls.get(event.id);
      if (!call) break;
      const result = event.failed ? redactWithin(event.text, FAILURE_EXCERPT) : excerpt(event.text);
      call.action = { ...call.action, result, failed: event.failed };
      break;
    }
    case "correction":
      turn.correction ??= event.text;
      break;
    default:
      turn.ending = event;
  }
}

/** Readers keep more than this, so that a secret across the cut is still recognised. */
const excerpt = (text: string): string => (text.length > EXCERPT ? redact(text).slice(0, EXCERPT) : text);

function skillsUsed({ typedSkills, calls }: OpenTurn): SkillCall[] {
  const touched = [...calls.values()].flatMap(({ action, skills }) => (action.failed ? [] : skills));
  const named = (wanted: SkillCall["how"]): Set<string> =>
    new Set(touched.filter(({ how }) => how === wanted).map(({ skill }) => skill));
  const edited = named("edited");
  const browsing = named("read").size > MOST_SKILLS_READ;
  const followed = ({ skill, how }: SkillCall): boolean =>
    how !== "edited" && (how !== "read" || !(browsing || edited.has(skill)));
  return [...typedSkills, ...touched.filter(followed)];
}
