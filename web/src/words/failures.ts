import type { RootCause } from "../../../src/evolve/reflect/cause.js";

const en = {
  failures: {
    period: "Period",
    periods: { recent: "14 days", ever: "All time" },
    noSkill: "No skill",
    count: (count: string) => (count === "1" ? "1 failure" : `${count} failures`),
    empty: {
      title: "No failures in this period",
      next: "Failed runs and recorded tasks are grouped here by cause. To learn from your agents' past sessions:",
      command: "repertoire import",
    },
  },
  causes: {
    "missing-step": "Missing step",
    "wrong-order": "Wrong order",
    "missing-knowledge": "Missing knowledge",
    hallucination: "Hallucination",
    environment: "Environment",
    "uncovered-task": "No skill covers it",
    unknown: "Cause not found yet",
  } satisfies Record<RootCause, string>,
};

const zh: typeof en = {
  failures: {
    period: "时间范围",
    periods: { recent: "近 14 天", ever: "全部" },
    noSkill: "无技能",
    count: (count) => `${count} 次失败`,
    empty: {
      title: "这段时间没有失败记录",
      next: "失败的运行和任务会按原因归类在这里。想从智能体以往的会话中学习：",
      command: "repertoire import",
    },
  },
  causes: {
    "missing-step": "缺少步骤",
    "wrong-order": "顺序错误",
    "missing-knowledge": "缺少知识",
    hallucination: "模型幻觉",
    environment: "环境问题",
    "uncovered-task": "没有技能覆盖",
    unknown: "原因尚未查明",
  },
};

export const failures = { en, zh };
