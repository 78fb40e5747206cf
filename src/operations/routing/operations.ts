import { z } from "zod";
import { contextFor, routeRequest } from "../../workspace/route-request.js";
import { defineOperation } from "../operation.js";

const request = z.object({
  request: z.string().describe("What the user asked for."),
  k: z.int().min(1).max(50).optional().describe("The most skills to choose."),
  stage: z.string().optional().describe("The agent's stage, such as plan or review."),
  recent: z.array(z.string()).optional().describe("The user's earlier requests, oldest first."),
  active: z.array(z.string()).optional().describe("The skills in use."),
  explain: z.boolean().optional().describe("Say why each candidate won or lost."),
  record: z.boolean().optional().describe("False if the request must not count as use."),
  session: z.string().max(200).optional().describe("The conversation that the request belongs to."),
});

const route = defineOperation({
  name: "route",
  summary: "Choose the skills for a request.",
  role: "agent",
  input: request,
  run: (workspace, { request, ...options }) => routeRequest(workspace, request, options),
});

const context = defineOperation({
  name: "context",
  summary: "Choose the skills for a request, and compile them into text for a model.",
  role: "agent",
  input: request.extend({ budget: z.int().min(0).optional().describe("The most tokens.") }),
  run: (workspace, { request, ...options }) => contextFor(workspace, request, options),
});

export const routingOperations = [route, context];
