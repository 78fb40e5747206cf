import { choice, count, number, texts } from "../setting.js";

export const library = {
  language: choice(["auto", "en", "zh"], "The language of messages. `auto` follows the locale.", {
    variable: "REPERTOIRE_LANGUAGE",
  }),
  skills: texts([], "Skill folders to use in place of the hosts' folders."),
  maxSkillBytes: count(1_048_576, "The largest SKILL.md that is read.", { min: 1 }),
  maxDepth: count(6, "How many folders deep a skill may lie below a skills folder.", { min: 1 }),
  maxSkills: count(200_000, "The most skills in one library.", { min: 1, max: 1_000_000 }),
  maxFolders: count(50_000, "The most folders without a skill that one scan enters.", { min: 1 }),
  maxSkillFiles: count(2_000, "The most files in a skill whose version is stored.", { min: 1 }),
  maxSkillFolderBytes: count(67_108_864, "The largest skill folder whose version is stored.", { min: 1 }),
};

export const authoring = {
  duplicateSimilarity: number(0.7, "The similarity from which two skills count as near-duplicates.", {
    min: 0.1,
    max: 1,
  }),
  minSpecificWords: count(2, "A description with fewer words that name a subject or an action is vague."),
  minSynonyms: count(5, "How many synonyms `doctor` asks of a skill.", { harmless: true }),
  maxBodyTokens: count(5_000, "The cost of a body from which `doctor` suggests moving text to references.", {
    harmless: true,
  }),
};

export const context = {
  budget: count(8_000, "The most tokens of skill text in a context.", { harmless: true }),
  residentBudget: count(1_500, "The part of the budget that resident skills may take.", { harmless: true }),
  residents: texts([], "Skills to keep resident, besides those whose authors say so."),
  maxTools: count(8, "The most tools that the model sees at once, beside the control tool.", {
    min: 1,
    harmless: true,
  }),
};
