import { z } from "zod";
import { addSynonyms } from "../../evolve/synonyms/add-synonyms.js";
import { suggestSynonyms } from "../../evolve/synonyms/suggest-synonyms.js";
import { skillName } from "../fields.js";
import { defineOperation } from "../operation.js";

export const suggest = defineOperation({
  name: "synonyms",
  summary: "Show real requests that missed their skill, and synonyms that would find it.",
  role: "reviewer",
  input: z.object({ skill: skillName.optional() }),
  run: async (workspace, { skill }) => ({ suggestions: await suggestSynonyms(workspace, skill) }),
});

export const add = defineOperation({
  name: "synonyms/add",
  summary: "Write synonyms into a skill.",
  role: "reviewer",
  input: z.object({ skill: skillName, synonyms: z.array(z.string().trim().min(1).max(100)).min(1).max(50) }),
  run: (workspace, { skill, synonyms }) => addSynonyms(workspace, skill, synonyms),
});

export const synonymOperations = [suggest, add];
