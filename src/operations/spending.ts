import * as v from "valibot";
import { isRecord } from "../base/json.js";
import { namesWith } from "../hosts/registry.js";
import { flag, integer, oneOf, optional, problem, text } from "./fields.js";
import { messages as input } from "./input-messages.js";
import { messages } from "./spending-messages.js";

/** The fields of every operation that spends the user's tokens. */
export const spending = {
  yes: flag("Agree to the estimate."),
  budget: optional(
    v.union([text(40), integer(1)], problem(messages.amount)),
    "The most to spend, such as 60k or 0.50usd. Default: the `tokenBudget` setting.",
  ),
};

/** The further fields of those that put questions to an advisor. */
export const advising = {
  with: optional(
    oneOf(["model", ...namesWith("headless")]),
    "Who answers. Default: the settings' model, or else a coding agent.",
  ),
  questions: flag("Give the questions, for an agent that is present to answer."),
  answers: optional(
    v.custom<Readonly<Record<string, unknown>>>(isRecord, problem(input.object)),
    "That agent's answers, by their questions' ids.",
  ),
};

export const spendingFlags = { yes: "-y, --yes", budget: "--budget <amount>", with: "--with <who>" };
