import { count, number } from "../setting.js";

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
