import { cpSync } from "node:fs";
import { seededRandom } from "../../../src/base/random.js";
import { DAY_MS, HOUR_MS } from "../../../src/base/time.js";
import { compareVersions } from "../../../src/evolve/gate/compare-versions.js";
import { openProposal } from "../../../src/evolve/register/open-proposal.js";
import { updateProposal } from "../../../src/evolve/register/proposals.js";
import { approveProposal } from "../../../src/evolve/register/review.js";
import { readSkillFiles } from "../../../src/library/skill-files.js";
import { storeVersion } from "../../../src/library/versions.js";
import { advanceRun, finishRun, startRun } from "../../../src/run/runs.js";
import { exampleSkills, scratch, skill, workspaceOn } from "../../support/scratch.js";

/** The example skills after two scripted weeks of use, with runs and with proposals in each state. */
export async function seededLibrary() {
  const skills = scratch(skill("fax-cover", "Lays out the cover sheet of a fax: sender, recipient and page count."));
  cpSync(exampleSkills, skills, { recursive: true });
  const workspace = workspaceOn(skills, { actor: "maintainer" });
  const script = scriptOn(workspace);
  await script.use("fax-cover", "Make a fax cover sheet", { tasks: 2, rate: 1, from: 60 });

  await script.use("math-modeling", "帮我建个模型预测销量", {
    tasks: 38,
    rate: 0.55,
    from: 60,
    failure: "回测误差没有写进结论",
  });
  const first = await script.propose(
    "math-modeling",
    "结论中写明回测误差",
    "所选模型和",
    "回测误差、所选模型和",
    [0.55, 0.85],
  );
  await approveProposal(workspace, first.id);
  await script.use("math-modeling", "下个季度能卖多少", {
    tasks: 52,
    rate: 0.78,
    from: 30,
    failure: "把促销月当成了常态",
  });
  const second = await script.propose(
    "math-modeling",
    "预测前先标出促销月",
    "每期一行。",
    "每期一行；促销月单独标出。",
    [0.7, 0.95],
  );
  await approveProposal(workspace, second.id);
  await script.use("math-modeling", "预测明年的用电需求", { tasks: 64, rate: 0.95, failure: "429 Too Many Requests" });
  await script.use("data-cleaning", "Remove duplicate rows from orders.csv", {
    tasks: 71,
    rate: 0.97,
    failure: "429 Too Many Requests",
  });
  await script.use("user-feedback-analysis", "分析 feedback.csv 里的用户反馈", {
    ...{ tasks: 96, rate: 0.88, failure: "报告里没有负面反馈" },
    actions: ["read_file", "sentiment.mjs", "cluster.mjs", "report.mjs"],
  });
  const minutes = await script.use("meeting-minutes", "整理今天的周会纪要", {
    tasks: 33,
    rate: 0.8,
    failure: "待办漏了负责人",
  });
  const logs = await script.use("log-triage", "Why is checkout failing?", {
    tasks: 27,
    rate: 0.75,
    failure: "Read times in UTC as local",
  });
  const notes = await script.use("release-notes", "Write the release notes for 2.4", {
    ...{ tasks: 41, rate: 0.56, failure: "The notes announce a feature that was reverted" },
    actions: ["commits.mjs", "drop reverted commits", "write_file"],
  });

  const proposals = {
    unverified: await script.propose(
      "meeting-minutes",
      "逐条核对待办的负责人",
      "换算成日期。",
      "换算成日期。写完后逐条核对负责人。",
      null,
      minutes,
    ),
    undecided: await script.propose(
      "log-triage",
      "Check the log's time zone first",
      "time of the trouble.",
      "time of the trouble. Check its time zone.",
      [0.7, 0.8],
      logs,
    ),
    verified: await script.propose(
      "release-notes",
      "Insert a step that drops reverted commits",
      /2\. (\*\*Rewrite.*\n)3\./,
      "2. **Drop what was reverted.** Leave out each reverted commit, and its revert.\n3. $14.",
      [0.56, 0.86],
      notes,
    ),
  };

  await script.run("data-cleaning", "Remove duplicate rows from orders.csv", ["1,204 rows", "37 duplicates", "Saved"], {
    success: true,
  });
  await script.run("log-triage", "Why is checkout failing?", ["app.log covers it"], {
    failure: "The log starts after the outage",
  });
  await script.run("math-modeling", "帮我建个模型预测销量", ["按月，预测 3 期"]);
  const run = await script.run("user-feedback-analysis", "分析 feedback.csv 里的用户反馈", [
    "共 240 条评论，中英文都有。",
    "负面 71 条，不确定 18 条。",
  ]);
  return { workspace, skills, proposals, run };
}

function scriptOn(workspace) {
  const random = seededRandom(7);
  const profileOf = async (name) => (await workspace.catalog.current()).get(name);
  return {
    /** Records tasks in the two weeks from `from` days ago, and gives the ids of those that failed. Those skip an action. */
    async use(skill, task, { tasks, rate, failure, from = 14, actions = [] }) {
      const version = await storeVersion(
        await workspace.store(),
        skill,
        (await profileOf(skill)).path,
        workspace.settings,
      );
      const records = Array.from({ length: tasks }, () => {
        const at = Date.now() - (from - 14 * random() ** 0.7) * DAY_MS - HOUR_MS;
        const failed = random() > rate;
        workspace.noteRequest({ at, request: task, loaded: [skill], candidates: [], source: "route" });
        return {
          ...{ task, at, skills: [{ skill, version }], source: "record" },
          ...(failed ? { failure } : { outcome: "success" }),
          actions: actions.filter((_, place) => !failed || place !== 1).map((name) => ({ name })),
        };
      });
      return (await workspace.record(records)).filter((record) => record.failure).map(({ id }) => id);
    },

    /** Opens a proposal and, given the two versions' success rates, puts it through the real gate. */
    async propose(skill, summary, old, replacement, rates, evidence = []) {
      const files = readSkillFiles((await profileOf(skill)).path, workspace.settings).map((file) =>
        file.path === "SKILL.md"
          ? { ...file, content: Buffer.from(file.content.toString().replace(old, replacement)) }
          : file,
      );
      const draft = { skill, files, summary, evidence, rootCause: "missing-step", origin: "contrast" };
      const { proposal } = await openProposal(workspace, draft);
      if (!rates) return proposal;
      const gate = await compareVersions({
        tasks: Array.from({ length: 30 }, (_, place) => `task ${place}`),
        run: async (version) => Number(random() < rates[version === "current" ? 0 : 1]),
        ...{ seed: 3, concurrency: 1, maxRollouts: rates[1] - rates[0] > 0.2 ? 1_000 : 120 },
      });
      return updateProposal(await workspace.store(), proposal, { gate, verdict: gate.verdict, reason: gate.reason });
    },

    async run(skill, task, notes, verdict) {
      const agent = { ...workspace, actor: "support-agent" };
      const run = await startRun(agent, skill, { task });
      for (const note of notes) await advanceRun(agent, run.id, { note });
      if (verdict) await finishRun(agent, run.id, verdict);
      return run;
    },
  };
}
