import { lazyImport } from "../base/lazy-import.js";
import { list, nonEmpty, optional, skillName, text, trimmedText } from "./fields.js";
import { operation } from "./operation.js";

const { addSynonyms, suggestSynonyms } = lazyImport(() => import("../evolve/synonyms/synonyms.js"));

export const synonyms = {
  synonyms: operation({
    summary: "Suggest synonyms from requests that missed their skill.",
    role: "reviewer",
    input: { skill: optional(skillName, "Default: every skill.") },
    command: "synonyms [skill]",
    method: "suggestSynonyms(skill)",
    methodResult: "suggestions",
    run: async (workspace, { skill }) => ({ suggestions: await suggestSynonyms(workspace, skill) }),
  }),
  "synonyms/add": operation({
    summary: "Write synonyms into a skill, as a change that `rollback` undoes.",
    role: "reviewer",
    input: { skill: skillName, synonyms: nonEmpty(list(nonEmpty(text(100, trimmedText)), 50)) },
    command: false,
    method: "addSynonyms",
    run: (workspace, { skill, synonyms }) => addSynonyms(workspace, skill, synonyms),
  }),
};
