import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { integer, nonEmpty, oneOf, optional, required, skillName, text, trimmedText } from "./fields.js";
import { operation } from "./operation.js";

const { searchSkills } = lazyImport(() => import("../dashboard/search-skills.js"));
const { checkSkill, skillDetail } = lazyImport(() => import("../dashboard/skill-detail.js"));
const { countWaiting, libraryOverview } = lazyImport(() => import("../dashboard/overview.js"));
const { tryRequest } = lazyImport(() => import("../dashboard/try-request.js"));

const request = required(nonEmpty(text(20_000, trimmedText)), "What the user asked for.");

export const dashboard = {
  "skills/search": operation({
    summary: "Find skills by their words, with their health, use and success, a page at a time.",
    role: "agent",
    input: {
      text: optional(text(1_000), "Words, or parts of words, from anywhere in SKILL.md.", ""),
      filter: v.optional(oneOf(["all", "attention", "unused"]), "all"),
      order: optional(oneOf(["use", "name", "success"]), "Most used, by name, or least successful first.", "use"),
      offset: v.optional(integer(0), 0),
      limit: v.optional(integer(1, 1_000), 50),
    },
    run: searchSkills,
  }),
  "skills/detail": operation({
    summary: "Show one skill's workflow, dependencies, problems, versions and changes.",
    role: "agent",
    input: { skill: skillName },
    run: (workspace, { skill }) => skillDetail(workspace, skill),
  }),
  "skills/check": operation({
    summary: "List what `doctor` finds in one skill's own files.",
    role: "agent",
    input: { skill: skillName },
    run: (workspace, { skill }) => checkSkill(workspace, skill),
  }),
  "dashboard/overview": operation({
    summary: "Sum up the library, and its use in the last 14 days.",
    role: "agent",
    run: libraryOverview,
  }),
  "dashboard/waiting": operation({
    summary: "Count the open proposals, and the runs that moved in the last day.",
    role: "agent",
    run: countWaiting,
  }),
  "dashboard/try": operation({
    summary: "Route a request with reasons and compile its context, without counting it as use.",
    role: "agent",
    input: { request, stage: v.optional(text(200)) },
    run: (workspace, { request, stage }) => tryRequest(workspace, request, stage),
  }),
};
