import { count, number, text } from "../setting.js";

export const reflection = {
  minFailures: count(2, "How many failures must share a cause before it is patched.", { min: 1 }),
  reflectionTasks: count(200_000, "How many of the latest tasks are reflected on.", { min: 1 }),
  newSkillTasks: count(3, "How often a kind of task that no skill covers must recur to get one.", { min: 2 }),
  reflectWith: text(
    "auto",
    "The model that reflects: `auto` is the `model` setting's, if any; a host's name runs that program headless.",
    { variable: "REPERTOIRE_REFLECT_WITH" },
  ),
  maxReflections: count(10, "The most groups of failures put to a model in one pass."),
  reflectionSeconds: number(300, "How long a model may take over one answer.", { min: 1 }),
  settledAfter: count(10, "After this many runs in a row without a failure, a skill is settled.", { min: 1 }),
};
