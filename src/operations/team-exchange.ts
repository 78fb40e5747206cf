import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { transferToWire } from "../team/exchange/wire.js";
import { action, anyText, boolean, integer, list, nonEmpty, number, oneOf, problem, text } from "./fields.js";
import { messages } from "./input-messages.js";
import { operation } from "./operation.js";

const { servedSkills, servedFiles } = lazyImport(() => import("../team/exchange/served.js"));
const { receiveRecords, receiveSkills } = lazyImport(() => import("../team/exchange/receive.js"));

const MOST = 1_000;
const name = nonEmpty(text(500));
const note = v.optional(anyText);
const tokens = v.optional(integer(0, 2 ** 31 - 1));
const recorded = { id: name, at: number(0, Number.MAX_SAFE_INTEGER), source: name, session: v.optional(text(500)) };

const reason = v.object({
  skill: name,
  score: number(0, 1),
  sure: boolean,
  verdict: v.optional(name),
  channel: v.optional(name),
});

const request = v.object({
  ...recorded,
  request: anyText,
  loaded: list(name, MOST),
  candidates: list(name, MOST),
  tokens,
  listingTokens: tokens,
  sparedTokens: tokens,
  offered: v.optional(list(name, MOST)),
  reasons: v.optional(list(reason, MOST)),
});

const task = v.object({
  ...recorded,
  task: anyText,
  skills: list(v.object({ skill: name, version: v.optional(name), inferred: v.optional(boolean) }), MOST),
  choices: v.optional(v.record(name, oneOf(["taken", "passed", "open"]))),
  actions: list(action, MOST),
  outcome: oneOf(["success", "failure", "unknown"]),
  outcomeInferred: boolean,
  environmental: boolean,
  completion: v.optional(number(0, 1)),
  failure: note,
  rootCause: note,
  patch: note,
  correction: note,
});

const file = v.object({
  path: text(1_000),
  content: v.pipe(anyText, v.base64(problem(messages.base64))),
  executable: v.optional(boolean, false),
});

/** What a team's machines ask of its servers. */
export const teamExchange = {
  "team/mark": operation({
    summary: "Give a text that changes whenever the served skills do.",
    role: "agent",
    run: async (workspace) => ({ mark: (await servedSkills(workspace)).mark }),
  }),
  "team/skills": operation({
    summary: "List the served version of each skill, and the candidates on probation.",
    role: "agent",
    run: servedSkills,
  }),
  "team/files": operation({
    summary: "Give the files of served versions, in base64, for as many as fit one answer.",
    role: "agent",
    input: { versions: list(name, MOST) },
    run: async (workspace, { versions }) => ({ contents: await servedFiles(workspace, versions) }),
  }),
  "team/deliver": operation({
    summary: "Store tasks and routed requests that a client kept. Sending one again counts it once.",
    role: "agent",
    input: { requests: v.optional(list(request, MOST), []), tasks: v.optional(list(task, MOST), []) },
    async run(workspace, entry) {
      await receiveRecords(workspace, entry);
      const count = (records: readonly { id: string }[]): number => new Set(records.map(({ id }) => id)).size;
      return { requests: count(entry.requests), tasks: count(entry.tasks) };
    },
  }),
  "team/receive": operation({
    summary: "Put skills into the library, each as the list of its files.",
    role: "admin",
    input: {
      skills: list(v.object({ name, files: list(file), base: v.optional(name) }), MOST),
      force: v.optional(boolean),
      origin: v.optional(name),
    },
    run: async (workspace, push) => ({ skills: (await receiveSkills(workspace, push)).map(transferToWire) }),
  }),
};
