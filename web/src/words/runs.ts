const en = {
  runs: {
    about: "Skills at work, step by step, as it happens.",
    tabs: { recent: "Recent", active: "Active", failures: "Failures" },
    list: "List of runs",
    statuses: { active: "Running", succeeded: "Succeeded", failed: "Failed", closed: "Closed" },
    states: { done: "Done", current: "Under way", waiting: "Not begun", failed: "Failed here" },
    steps: "Steps",
    progress: (done: number, total: number) => `${done} of ${total} done`,
    openTools: "Tools open now",
    ruledOut: "Ruled out",
    empty: {
      recent: {
        title: "No runs yet",
        next: "A run appears the moment an agent starts a skill over MCP or the API. To see one now:",
        command: "repertoire run start SKILL",
      },
      active: { title: "Nothing is running", next: "This page updates by itself when an agent starts a skill." },
    },
  },
};

const zh: typeof en = {
  runs: {
    about: "实时查看技能一步步执行。",
    tabs: { recent: "最近", active: "进行中", failures: "失败原因" },
    list: "运行列表",
    statuses: { active: "进行中", succeeded: "成功", failed: "失败", closed: "已结束" },
    states: { done: "已完成", current: "进行中", waiting: "未开始", failed: "在此失败" },
    steps: "步骤",
    progress: (done, total) => `已完成 ${done} / ${total}`,
    openTools: "当前可用工具",
    ruledOut: "已排除的做法",
    empty: {
      recent: {
        title: "还没有运行记录",
        next: "智能体通过 MCP 或 API 启动技能后，会立刻显示在这里。想马上看看效果：",
        command: "repertoire run start SKILL",
      },
      active: { title: "没有进行中的运行", next: "智能体启动技能后，本页会自动更新。" },
    },
  },
};

export const runs = { en, zh };
