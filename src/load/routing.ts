import type { Text } from "../base/messages/message.js";
import type { DescribedTool } from "../library/tool-snapshot.js";

/** What the agent is doing when a request arrives. */
export interface AgentState {
  /** The user's earlier requests, oldest first. */
  readonly recent?: readonly string[];
  /** Such as `plan` or `review`. */
  readonly stage?: string;
  /** Names of the skills in use, which "go on" keeps. */
  readonly active?: readonly string[];
  /** The files that the agent has worked on. A skill with `paths` applies only to those that they match. */
  readonly files?: readonly string[];
}

export interface RouteOptions extends AgentState {
  /** Whether the request is about the project, whose stack then counts. Default: true unless skill folders were given. */
  readonly inProject?: boolean;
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
  /** Leaves out the examples and records that are this very request, so that it can test them. */
  readonly heldOut?: boolean;
}

export interface SkillReference {
  readonly name: string;
  /** What records know it by. */
  readonly key: string;
  /** The skill's folder. */
  readonly path: string;
}

export interface Explanation {
  /** Each channel's part of the evidence, such as `keywords`, `trigger`, `vector`, `stage` and `feedback`. */
  readonly channels: Readonly<Record<string, number>>;
  /** The request's words and the triggers that matched. */
  readonly matched: readonly string[];
  /** Why it was chosen, or why not. */
  readonly verdict: Text;
}

export interface Candidate extends SkillReference {
  /** From 0 to 1. */
  readonly score: number;
  /** The user named it, or routing is sure of it. A chosen skill that is not sure should only be offered. */
  readonly sure: boolean;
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
  /** The few skills that this user's work needs most often, to be offered once at the start of a conversation. */
  standingOffers(): Promise<SkillReference[]>;
  /** The skills that this user's work is likeliest to need, whatever the request. */
  likeliest(count: number): Promise<SkillReference[]>;
  /** The names of the tools that suit a request, best first: at most ten. */
  rankTools(request: string, tools: readonly DescribedTool[]): Promise<string[]>;
  /** Brings every index up to date, and resolves when it is. */
  index(): Promise<void>;
  close(): Promise<void>;
}
