import { z } from "zod";
import { DAY_MS } from "../../base/time.js";
import { defineOperation } from "../operation.js";
import { allTokens, issueToken, revokeTokens, tokenRoles } from "./tokens.js";

export const createToken = defineOperation({
  name: "tokens/create",
  summary: "Make a token. Its secret is shown this once.",
  role: "admin",
  input: z.object({
    name: z
      .string()
      .trim()
      .regex(/^[^\p{Cc}\p{Cf}]{1,100}$/u, "A name is 1 to 100 visible characters.")
      .describe("Who holds it: the name on the changes made with it."),
    role: z.enum(tokenRoles).default("agent"),
    days: z.number().positive().max(36_500).optional().describe("When it expires. Default: never."),
  }),
  run: async (workspace, { name, role, days }) =>
    issueToken(await workspace.store(), {
      name,
      role,
      createdBy: workspace.actor,
      expiresAt: days && Date.now() + days * DAY_MS,
    }),
});

export const listTokens = defineOperation({
  name: "tokens/list",
  summary: "List the tokens, without their secrets.",
  role: "admin",
  input: z.object({}),
  run: async (workspace) => ({ tokens: await allTokens(await workspace.store()) }),
});

export const revokeToken = defineOperation({
  name: "tokens/revoke",
  summary: "Revoke one token, or all of one holder's.",
  role: "admin",
  input: z.object({ id: z.string().min(1).describe("A token's id, or its holder's name.") }),
  run: async (workspace, { id }) => ({ tokens: await revokeTokens(await workspace.store(), id) }),
});

export const serverOperations = [createToken, listTokens, revokeToken];
