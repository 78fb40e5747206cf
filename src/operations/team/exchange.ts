import { z } from "zod";
import { offer, offerFiles } from "../../team/exchange/offer.js";
import { receiveRecords } from "../../team/exchange/receive-records.js";
import { receiveSkills } from "../../team/exchange/receive-skills.js";
import { defineOperation } from "../operation.js";

const MOST_AT_ONCE = 1_000;
const some = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => z.array(item).max(MOST_AT_ONCE);
const name = z.string().min(1).max(500);
const text = z.string().optional();
const tokens = z.int32().min(0).optional();
const recorded = z.object({ id: name, at: z.number().min(0), source: name, session: z.string().max(500).optional() });

const request = recorded.extend({
  request: z.string(),
  loaded: some(name),
  candidates: some(name),
  tokens,
  listingTokens: tokens,
});

const task = recorded.extend({
  task: z.string(),
  skills: some(z.object({ skill: name, version: name.optional(), inferred: z.boolean().optional() })),
  actions: some(z.object({ name: z.string(), input: text, result: text, failed: z.boolean().optional() })),
  outcome: z.enum(["success", "failure", "unknown"]),
  outcomeInferred: z.boolean(),
  environmental: z.boolean(),
  completion: z.number().min(0).max(1).optional(),
  failure: text,
  rootCause: text,
  patch: text,
  correction: text,
});

const file = z.object({ path: z.string().max(1_000), content: z.base64(), executable: z.boolean().default(false) });

/** What a team's machines ask of its servers. */
export const exchangeOperations = [
  defineOperation({
    name: "team/mark",
    summary: "Give a text that changes whenever the served skills do.",
    role: "agent",
    input: z.object({}),
    run: async (workspace) => ({ mark: (await offer(workspace)).mark }),
  }),
  defineOperation({
    name: "team/skills",
    summary: "List the served version of each skill, and the candidates on probation.",
    role: "agent",
    input: z.object({}),
    run: offer,
  }),
  defineOperation({
    name: "team/files",
    summary: "Give the files of served versions, in base64, for as many as fit one answer.",
    role: "agent",
    input: z.object({ versions: some(name) }),
    run: async (workspace, { versions }) => ({ contents: await offerFiles(workspace, versions) }),
  }),
  defineOperation({
    name: "team/deliver",
    summary: "Store tasks and routed requests that a client kept. Sending one again counts it once.",
    role: "agent",
    input: z.object({ requests: some(request).default([]), tasks: some(task).default([]) }),
    async run(workspace, entry) {
      await receiveRecords(workspace, entry);
      return { requests: entry.requests.length, tasks: entry.tasks.length };
    },
  }),
  defineOperation({
    name: "team/receive",
    summary: "Put skills into the library, each as the list of its files.",
    role: "admin",
    input: z.object({
      skills: some(z.object({ name, files: z.array(file), base: name.optional() })),
      force: z.boolean().optional(),
      origin: name.optional(),
    }),
    run: async (workspace, push) => ({ skills: await receiveSkills(workspace, push) }),
  }),
] as const;
