export type Outcome = "success" | "failure" | "unknown";

export interface Action {
  /** The tool, script or step. */
  readonly name: string;
  readonly input?: string;
  readonly result?: string;
  readonly failed?: boolean;
}

/** The result of the last action that failed. */
export const lastError = (actions: readonly Action[]): string | undefined =>
  actions.findLast(({ failed }) => failed)?.result;

export interface SkillUse {
  /** The skill's name; its key once stored. */
  readonly skill: string;
  /** The stored version that served, where known. */
  readonly version?: string;
  /** Chosen by routing, and perhaps pasted, but not seen in use. */
  readonly inferred?: boolean;
}

/**
 * What the agent did with skills, by their keys. `taken`: it loaded one by itself, offered or not. `passed`: it did the
 * task without one that was offered for it. `open`: it never opened an offer, but had no fair chance to.
 */
export type Choices = Readonly<Record<string, "taken" | "passed" | "open">>;

/** One thing that an agent was asked to do, and how it went. */
export interface Task {
  /** Saving an id again replaces the task, so a retry or a second import counts once. */
  readonly id: string;
  /** Milliseconds since 1970, like every time in the store. */
  readonly at: number;
  readonly task: string;
  readonly skills: readonly SkillUse[];
  readonly choices?: Choices;
  readonly actions: readonly Action[];
  readonly outcome: Outcome;
  /** The outcome was guessed from a transcript, not reported. */
  readonly outcomeInferred: boolean;
  /** The failure was an outage, a quota or a permission: it neither teaches a rule nor counts against a skill. */
  readonly environmental: boolean;
  /** The share of the skill's steps that were done, from 0 to 1. */
  readonly completion?: number;
  readonly failure?: string;
  readonly rootCause?: string;
  readonly patch?: string;
  /** What the user said to put the agent right. */
  readonly correction?: string;
  /** The folder that the agent worked in, and the commit that was checked out there when the task began. */
  readonly project?: string;
  readonly revision?: string;
  /** Such as `record`, `run` or a host's name. */
  readonly source: string;
  readonly session?: string;
}

export type NewTask = Pick<Task, "task" | "source"> & Partial<Task>;

/** Why routing chose a skill. */
export interface Reason {
  readonly skill: string;
  readonly score: number;
  readonly sure: boolean;
  /** Such as "the request names it", and the channel with the most evidence. Only where routing was asked to explain. */
  readonly verdict?: string;
  readonly channel?: string;
}

/** One request that was routed for real. Every way of loading a skill leaves one, as that is what counts as use. */
export interface RoutedRequest {
  readonly id: string;
  readonly at: number;
  readonly request: string;
  /** Keys of the skills that were loaded, dependencies included. */
  readonly loaded: readonly string[];
  /** Keys of those that were offered in a line, or recalled by name. */
  readonly offered?: readonly string[];
  readonly reasons?: readonly Reason[];
  /** Keys of the best few candidates, loaded or not. */
  readonly candidates: readonly string[];
  /** The tokens sent, and what listing every description would have cost. */
  readonly tokens?: number;
  readonly listingTokens?: number;
  /** What shrinking the host's own listing took out of the context. It stands with a context's first request. */
  readonly sparedTokens?: number;
  readonly source: string;
  readonly session?: string;
}

export type NewRequest = Omit<RoutedRequest, "id" | "at"> & Partial<RoutedRequest>;
