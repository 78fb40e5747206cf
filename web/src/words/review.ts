const en = {
  review: {
    about: "Proposed changes, with the evidence for each.",
    tabs: { waiting: "Waiting", decided: "Decided", cleanup: "Cleanup" },
    list: "Proposals",
    standings: {
      verified: "Verified",
      undecided: "Undecided",
      unverified: "Not verified",
      probation: "On probation",
      registered: "Registered",
      rejected: "Rejected",
      "rolled-back": "Rolled back",
      outdated: "Outdated",
    },
    newSkill: (name: string) => `New skill: ${name}`,
    cause: (cause: string) => `Cause: ${cause}`,
    holds: (reasons: readonly string[]) => `It needs a person's approval: ${reasons.join("; ")}.`,
    change: "Change",
    failures: "The failures behind it",
    why: "Why (optional)",
    changedSince: "The skill has changed since, so this is not the change that a rollback would undo.",
    empty: {
      waiting: {
        title: "Nothing is waiting for review",
        next: "Proposals are written from recorded failures. To look for some now:",
        command: "repertoire evolve",
      },
      decided: {
        title: "No decisions yet",
        next: "Approved and rejected proposals are kept here with their evidence.",
      },
    },
  },
  evidence: {
    title: "Evidence",
    current: "Current",
    candidate: "With the change",
    rollouts: "Runs",
    runsNeeded: "More runs needed",
    errors: "Crashed",
    axis: "0 runs",
    threshold: (times: string) => `Accepted from ${times}×`,
    risk: (share: string) => `A change that is no better passes at most ${share} of the time`,
    summary: (evidence: string, threshold: string, runs: string) =>
      `Evidence of ${evidence} after ${runs} runs; ${threshold} is needed.`,
    none: {
      title: "It has not been through the gate",
      next: "Let live runs decide on probation, or replay past tasks with an evaluator:",
      command: "repertoire evolve --evaluator CMD",
    },
    noLiveRuns: { title: "Waiting for live runs", next: "The plot begins when both versions have served." },
  },
  cleanup: {
    title: "Idle skills",
    archived: "Archive",
    lastUsed: "Last used ",
    neverUsed: "Never used",
    protections: {
      "human-written": "written by a person",
      pinned: "pinned",
      resident: "resident",
      "depended on": "needed by another",
    },
    empty: { title: "Nothing to clean up", next: "Skills that have not been loaded for a long while are listed here." },
  },
  actions: {
    approve: {
      label: "Approve",
      done: "Approved. Agents get the new version on their next run.",
      effect: "The change is written to the skill's folder in your name. You can roll it back.",
    },
    approveUnverified: {
      label: "Approve",
      done: "Approved. Agents get the new version on their next run.",
      effect:
        "This change has not been shown to help. It is written to the skill's folder in your name, and you can roll it back.",
    },
    probation: {
      label: "Put on probation",
      effect:
        "The change serves a random share of live runs beside the current version. Their outcomes then promote it or roll it back.",
      done: "On probation.",
    },
    reject: {
      label: "Reject",
      effect: "The skill stays as it is, and this idea is not proposed again.",
      done: "Rejected.",
    },
    rollBack: {
      label: "Roll back",
      effect: "The skill's latest change is undone, byte for byte. If a change is on probation, that is what ends.",
      done: "Rolled back.",
    },
    archive: {
      label: "Archive",
      effect: "Its folder leaves the library. All its files are kept, and you can restore it here.",
      done: "Archived.",
    },
    restore: { label: "Restore", effect: "Its folder is put back where it was.", done: "Restored." },
  },
};

const zh: typeof en = {
  review: {
    about: "修改提案，以及各自的证据。",
    tabs: { waiting: "待处理", decided: "已处理", cleanup: "清理" },
    list: "提案",
    standings: {
      verified: "已验证",
      undecided: "尚无定论",
      unverified: "未验证",
      probation: "试用中",
      registered: "已入库",
      rejected: "已拒绝",
      "rolled-back": "已回滚",
      outdated: "已过时",
    },
    newSkill: (name) => `新技能：${name}`,
    cause: (cause) => `原因：${cause}`,
    holds: (reasons) => `需要人工批准：${reasons.join("；")}。`,
    change: "改动",
    failures: "引出它的失败",
    why: "理由（可选）",
    changedSince: "技能此后又有改动，回滚撤销的不会是这一次。",
    empty: {
      waiting: {
        title: "没有待审核的提案",
        next: "提案来自记录下的失败。想现在找一找：",
        command: "repertoire evolve",
      },
      decided: { title: "还没有处理过提案", next: "批准和拒绝的提案会连同证据保存在这里。" },
    },
  },
  evidence: {
    title: "证据",
    current: "当前版本",
    candidate: "改动之后",
    rollouts: "运行次数",
    runsNeeded: "还需运行",
    errors: "中途出错",
    axis: "0 次",
    threshold: (times) => `达到 ${times}× 即通过`,
    risk: (share) => `并无改进的改动，误判通过的概率不超过 ${share}`,
    summary: (evidence, threshold, runs) => `运行 ${runs} 次后证据为 ${evidence}，需要达到 ${threshold}。`,
    none: {
      title: "还没有经过检验",
      next: "可以放入试用，由线上运行来判断；或者用评估器重放以往的任务：",
      command: "repertoire evolve --evaluator CMD",
    },
    noLiveRuns: { title: "等待线上运行", next: "两个版本都运行过之后，这里会画出曲线。" },
  },
  cleanup: {
    title: "闲置技能",
    archived: "已归档",
    lastUsed: "上次使用：",
    neverUsed: "从未使用",
    protections: { "human-written": "人工编写", pinned: "已固定", resident: "常驻", "depended on": "被其他技能依赖" },
    empty: { title: "没有需要清理的技能", next: "很久没有被加载的技能会列在这里。" },
  },
  actions: {
    approve: {
      label: "批准",
      done: "已批准。智能体下次运行时即使用新版本。",
      effect: "改动将以你的名义写入技能文件夹，之后可以回滚。",
    },
    approveUnverified: {
      label: "批准",
      done: "已批准。智能体下次运行时即使用新版本。",
      effect: "这项改动尚未证明有效。它将以你的名义写入技能文件夹，之后可以回滚。",
    },
    probation: {
      label: "放入试用",
      effect: "改动将与当前版本并行，随机承担一部分线上运行，再根据结果转正或回滚。",
      done: "已放入试用。",
    },
    reject: { label: "拒绝", effect: "技能保持不变，同样的想法不会再被提出。", done: "已拒绝。" },
    rollBack: {
      label: "回滚",
      effect: "逐字节撤销该技能最近一次改动。若有改动正在试用，则结束试用。",
      done: "已回滚。",
    },
    archive: { label: "归档", effect: "技能文件夹将移出技能库。文件全部保留，可以在这里恢复。", done: "已归档。" },
    restore: { label: "恢复", effect: "技能文件夹将放回原处。", done: "已恢复。" },
  },
};

export const review = { en, zh };
