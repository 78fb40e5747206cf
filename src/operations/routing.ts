import { contextFor, routeRequest } from "../workspace/route-request.js";
import { anyText, flag, integer, k, list, oneOf, optional, required, session } from "./fields.js";
import { operation } from "./operation.js";

const tuning = {
  wait: flag("Wait for the whole index, vectors included, rather than answer with what is ready."),
  channel: optional(oneOf(["keywords", "vectors"]), "Rank by one channel alone. `keywords` never loads a model."),
  feedback: flag("False leaves recorded outcomes out of the ranking."),
  rerank: flag("Let the language model make the final choice. Default: the `rerank` setting."),
  quick: flag("Embed a part of the request by itself only if it is marked as a further task."),
};

const input = {
  request: required(anyText, "What the user asked for."),
  k,
  stage: optional(anyText, "The agent's stage, such as plan or review."),
  recent: optional(list(anyText), "The conversation's earlier requests, oldest first."),
  active: optional(list(anyText), "The skills in use."),
  files: optional(list(anyText), "The files that the agent has worked on, for skills with `paths`."),
  session,
  record: flag("False if the request must not count as use."),
  ...tuning,
};

const libraryOnly = Object.keys(tuning);
const flags = {
  record: false,
  active: "--active <skill>",
  recent: "--recent <request>",
  files: "--file <path>",
} as const;

/** These two have a bundle of their own, for a fast start. Nothing else belongs in this file. */
export const routing = {
  route: operation({
    summary: "Choose the skills for a request.",
    details: "It gives at most K, and none when none fits.",
    role: "agent",
    input: { ...input, explain: flag("Say why each candidate won or lost.") },
    libraryOnly,
    command: "route [request...]",
    flags,
    run: (workspace, { request, ...options }) => routeRequest(workspace, request, options),
  }),
  context: operation({
    summary: "Give the chosen skills as text for a model.",
    role: "agent",
    input: { ...input, budget: optional(integer(0), "The most tokens. Default: the `budget` setting.") },
    libraryOnly,
    command: "context <request...>",
    flags,
    run: (workspace, { request, ...options }) => contextFor(workspace, request, options),
  }),
};
