import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { DAY_MS } from "../base/time.js";
import { anyText, nonEmpty, oneOf, optional, positive, problem, required, trimmedText } from "./fields.js";
import { messages } from "./input-messages.js";
import { operation, tokenRoles } from "./operation.js";

const { allTokens, issueToken, revokeTokens } = lazyImport(() => import("../team/tokens.js"));

export const tokens = {
  "tokens/create": operation({
    summary: "Make a token. Its secret is shown this once.",
    role: "admin",
    input: {
      name: required(
        v.pipe(trimmedText, v.regex(/^[^\p{Cc}\p{Cf}]{1,100}$/u, problem(messages.visibleName))),
        "Who holds it: the name on every change made with it.",
      ),
      role: optional(
        oneOf(tokenRoles),
        "An agent reads and records, a reviewer also decides on changes, an admin does everything.",
        "agent",
      ),
      days: optional(
        v.pipe(
          positive,
          v.maxValue(
            36_500,
            problem(() => messages.atMost({ limit: 36_500 })),
          ),
        ),
        "Let it expire after so many days.",
      ),
    },
    command: "token create",
    async run(workspace, { name, role, days }) {
      const expiresAt = days && Date.now() + days * DAY_MS;
      return issueToken(await workspace.store(), { name, role, createdBy: workspace.actor, expiresAt });
    },
  }),
  "tokens/list": operation({
    summary: "List the tokens, without their secrets.",
    role: "admin",
    command: "token list",
    run: async (workspace) => ({ tokens: await allTokens(await workspace.store()) }),
  }),
  "tokens/revoke": operation({
    summary: "Revoke one token, or all of one holder's.",
    role: "admin",
    input: { id: required(nonEmpty(anyText), "A token's id, or its holder's name.") },
    command: "token revoke",
    run: async (workspace, { id }) => ({ tokens: await revokeTokens(await workspace.store(), id) }),
  }),
};
