import { choice, count, flag, number, text } from "../setting.js";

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

export const verification = {
  tokenBudget: count(100_000, "The most tokens that one command spends on learning or verifying.", { min: 1 }),
  tokenPrice: number(0, "The dollars that a million tokens cost you. With it, budgets and costs can be in money."),
  evaluator: text("", "The evaluator command that `evolve`, `propose` and `compare` use when given none.", {
    variable: "REPERTOIRE_EVALUATOR",
  }),
  approval: choice(
    ["machine-made", "all", "none"],
    "Which skills take a verified text change without review: `machine-made`, `all` or `none`.",
  ),
  gateAlpha: number(0.05, "The chance that a change which does not help is ever accepted.", { min: 1e-12, max: 0.5 }),
  minLift: number(0.1, "The relative gain in success that a new skill must show.", { max: 10 }),
  minGain: number(0.05, "A gain too small to go on looking for while two versions are level.", { max: 1 }),
  maxRollouts: count(1_000, "The most evaluator runs that the gate spends on one candidate.", { min: 2 }),
  evolveBudget: count(3_000, "The most evaluator runs in one `evolve`.", { min: 1 }),
  dailyBudget: count(3_000, "The most evaluator runs in 24 hours while evolution runs by itself.", { min: 1 }),
  watchSeconds: number(60, "The pause between rounds while evolution runs by itself.", { min: 0.01, max: 86_400 }),
  watchModelMinutes: number(60, "While evolution runs by itself, the least time between rounds that ask a model."),
  trialConcurrency: count(4, "How many evaluator runs go on at once.", { min: 1, max: 256 }),
  trialTimeoutSeconds: number(600, "How long one evaluator run may take.", { min: 0.01, max: 86_400 }),
  conditions: text(
    "",
    "Names the model, agent and checker behind the evaluator. Scores made under it guide the drawing of tasks.",
    {
      variable: "REPERTOIRE_CONDITIONS",
    },
  ),
  historyHours: number(24, "How long scores made under the same `conditions` are used."),
  gateTasks: count(200, "The most tasks that a candidate is tried on.", { min: 1 }),
  minHeldOutTasks: count(5, "With this many other tasks, the gate leaves out those a patch was written from.", {
    min: 1,
  }),
  screenTasks: count(5, "How many past tasks the regression screen replays."),
  screenRepeats: count(4, "How often in a row a candidate must fail where its parent passes.", { min: 1 }),
  maxRewrites: count(2, "How often a candidate that fails a screen is rewritten."),
  screenRequests: count(200, "How many past requests the routing screen replays."),
  overlapSimilarity: number(0.35, "A drafted skill this like the one that its tasks load is refused.", { max: 1 }),
  minRecall: number(0.5, "The share of the requests that a new skill was made for which must load it.", { max: 1 }),
  maxLearnedTokens: count(2_000, "How much machine-made patches may add to one SKILL.md, all together."),
  probationShare: number(0.5, "The share of live runs that a candidate on probation serves.", { min: 0.05, max: 0.95 }),
  probationRuns: count(2_000, "After this many live runs, probation ends undecided.", { min: 2 }),
};

export const lifecycle = {
  cap: count(60, "The most machine-made skills. One more sends the weakest to the archive.", { min: 1 }),
  capAll: flag(false, "Count every skill against the cap. Only machine-made skills are ever evicted."),
  cleanupRequests: count(20, "How many requests in a row must pass a skill over before `cleanup` lists it.", {
    min: 1,
  }),
  cleanupIdleDays: number(14, "How many days a skill must also have been idle."),
};
