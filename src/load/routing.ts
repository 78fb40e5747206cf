/** What the agent is doing when a request arrives. */
export interface AgentState {
  /** The user's earlier requests, oldest first. */
  readonly recent?: readonly string[];
  /** Such as `plan` or `review`. */
  readonly stage?: string;
  /** Names of the skills in use, which "go on" keeps. */
  readonly active?: readonly string[];
}

export interface RouteOptions extends AgentState {
  /** The most skills to choose. Default: the `k` setting. */
  readonly k?: number;
  /** Adds `why` to every candidate. */
  readonly explain?: boolean;
  /** Waits for the whole index, vectors included, where an interactive call would answer with what is ready. */
  readonly wait?: boolean;
  /** Ranks by one channel alone. `keywords` never loads a model, so it suits large batches. */
  readonly channel?: "keywords" | "vectors";
  /** False leaves recorded outcomes out of the ranking. */
  readonly feedback?: boolean;
  /** Whether the language model has the last word. Default: the `rerank` setting. */
  readonly rerank?: boolean;
  /** Embeds a part of the request by itself only if the request says that it is a further task. A little less is found. */
  readonly quick?: boolean;
}

export interface SkillReference {
  readonly name: string;
  /** The skill's folder. */
  readonly path: string;
}

export interface Explanation {
  /** Each channel's part of the evidence, such as `keywords`, `trigger`, `vector`, `stage` and `feedback`. */
  readonly channels: Readonly<Record<string, number>>;
  /** The request's words and the triggers that matched. */
  readonly matched: readonly string[];
  /** Why it was chosen, or why not. */
  readonly verdict: string;
}

export interface Candidate extends SkillReference {
  /** From 0 to 1. */
  readonly score: number;
  readonly why?: Explanation;
}

export interface Routing {
  /** The at most K skills chosen, best first. */
  readonly skills: readonly Candidate[];
  /** The best ten, chosen or not. */
  readonly candidates: readonly Candidate[];
  readonly residents: readonly SkillReference[];
  /** Skills that the chosen ones and the residents need, recursively. */
  readonly dependencies: readonly SkillReference[];
}

export interface Router {
  /** Records nothing. */
  route(request: string, options?: RouteOptions): Promise<Routing>;
  /** Brings every index up to date, and resolves when it is. */
  index(): Promise<void>;
  close(): Promise<void>;
}
