import { lazyImport } from "../base/lazy-import.js";
import { anyText, flag, integer, nonEmpty, optional } from "./fields.js";
import { operation } from "./operation.js";

const { readLog } = lazyImport(() => import("../doctor/log.js"));
const { collectStats } = lazyImport(() => import("../doctor/stats.js"));

export const activity = {
  log: operation({
    summary: "Show which prompt got which skills, and why.",
    role: "reviewer",
    input: {
      skill: optional(nonEmpty(anyText), "Only this skill."),
      limit: optional(integer(1, 500), "The most requests.", 20),
      session: optional(nonEmpty(anyText), "Only one conversation, by its id."),
      before: optional(integer(0), "Only requests before this time, in milliseconds since 1970."),
      offset: optional(integer(0), "How many to skip."),
      withSkills: flag("Only requests for which a skill was loaded or offered."),
    },
    command: "log [skill]",
    run: readLog,
  }),
  stats: operation({
    summary: "Count loads, outcomes and the net change in tokens.",
    role: "agent",
    input: { skill: optional(anyText, "Only this skill."), days: optional(integer(1), "Only the last so many days.") },
    command: "stats [skill]",
    run: collectStats,
  }),
};
