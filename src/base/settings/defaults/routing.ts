import { count, flag, number } from "../setting.js";

const share = { max: 1, harmless: true };

export const routing = {
  k: count(3, "The most skills chosen for one request.", { min: 1, max: 50, harmless: true }),
  minConfidence: number(0.25, "The chance that some skill fits, under which none is offered.", { max: 1 }),
  sureConfidence: number(0.75, "The chance that a skill is the right one, from which it is sent whole.", { max: 1 }),
  standingOffers: count(8, "The most skills offered at the start of a conversation.", { max: 20, harmless: true }),
  maxRequestCharacters: count(1_000_000, "The longest request that is routed.", { min: 1 }),
  embedAtOnceCharacters: count(100_000, "The most new skill text that a request waits to have embedded."),
  embedInBackground: flag(true, "Embed more than that in a background process. Otherwise only `index` does."),
  feedback: flag(true, "Let recorded outcomes move the ranking and promote skills to resident.", { harmless: true }),
  feedbackHalfLifeDays: number(90, "After this many days an outcome counts half.", { min: 0.01, harmless: true }),
  feedbackPerSkill: count(100, "The most tasks of one skill that routing remembers.", { min: 1, max: 10_000 }),
  feedbackTotal: count(20_000, "The most tasks that routing remembers in all.", { min: 1, max: 1_000_000 }),
  unprovenBonus: number(0.2, "The log-odds by which a skill that has never run wins a near tie.", share),
  settledWeight: number(1, "Multiplies the odds of a settled skill. Under 1, newer skills get more chances.", share),
  promoteWindow: count(100, "Promotion to resident looks at this many of the latest tasks.", { min: 1 }),
  promoteRuns: count(20, "The fewest of those tasks in which a skill must have been used.", { min: 1 }),
  promoteShare: number(0.3, "The share of them in which it must have been used. It is demoted under half of that.", {
    max: 1,
  }),
  promoteSuccessRate: number(0.9, "The success rate that it needs. It is demoted at twice the failures.", { max: 1 }),
  demoteIdleDays: number(14, "A promoted skill that is unused for this many days is demoted."),
  rerank: flag(false, "Have the language model restate each request and choose among the best candidates."),
  rerankTimeoutMs: count(3_000, "How long routing waits for that before it answers by itself.", { min: 1 }),
};
