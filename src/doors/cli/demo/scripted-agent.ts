import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess } from "../../../base/run-process.js";
import type { Action } from "../../../records/task.js";
import { outlineSkill } from "../../../skill/outline.js";
import { parseSkill } from "../../../skill/parse-skill.js";

interface Feedback {
  readonly praise: readonly string[];
  readonly complaints: readonly string[];
}

/** Each task, with the comments in its file. A right report lists every complaint as negative feedback. */
export const TASKS: Readonly<Record<string, Feedback>> = {
  "Analyse this week's app reviews": {
    praise: ["The new search is fast, I love it.", "Great design."],
    complaints: ["Upload crashes on every photo.", "Login is broken since the update."],
  },
  分析一下本周的用户反馈: {
    praise: ["搜索很快，非常好用。"],
    complaints: ["登录总是失败，太失望了。", "上传照片经常闪退。"],
  },
  "What are customers complaining about in the survey?": {
    praise: ["Support was friendly and helpful."],
    complaints: ["The price is too expensive.", "Export fails on large files."],
  },
  看看这些差评都在说什么: { praise: ["界面简洁漂亮。"], complaints: ["价格太贵了。", "导出一直报错。"] },
  "Summarise the feedback on the new checkout": {
    praise: ["Paying is easy now."],
    complaints: ["The page freezes when I pay.", "Shipping is terribly slow."],
  },
  汇总客服渠道的客户意见: { praise: ["客服回复及时，很满意。"], complaints: ["验证码收不到。", "物流太慢。"] },
  "Report on the beta testers' comments": {
    praise: ["Sync works and is reliable."],
    complaints: ["The settings page is confusing."],
  },
};

export interface Attempt {
  readonly actions: readonly Action[];
  readonly failure?: string;
}

const INPUT = "feedback.txt";

/** Replaces a model: it runs the real script of each step in turn. The report that results is then checked. */
export async function attemptTask(task: string, skillDir: string, workDir: string): Promise<Attempt> {
  const { praise, complaints } = TASKS[task]!;
  writeFileSync(join(workDir, INPUT), [...praise, ...complaints].join("\n"));
  const { body } = parseSkill(readFileSync(join(skillDir, "SKILL.md"), "utf8"), "skill");
  const actions: Action[] = [{ name: "read_file", input: INPUT }];
  for (const { text, scripts } of outlineSkill(body).steps) {
    for (const script of scripts) {
      const command = [process.execPath, join(skillDir, script), ...(text.includes(`${script} `) ? [INPUT] : [])];
      const { exitCode, stdout, stderr } = await runProcess(command, {
        cwd: workDir,
        env: {},
        seconds: 60,
        maxCharacters: 2_000,
      });
      actions.push({ name: script, result: stdout + stderr, failed: exitCode !== 0 });
    }
  }
  const file = join(workDir, "report.md");
  const negative = existsSync(file)
    ? (readFileSync(file, "utf8").split("## Negative feedback")[1]?.split("\n## ")[0] ?? "")
    : "";
  const missed = complaints.filter((complaint) => !negative.includes(complaint));
  return { actions, failure: missed.length > 0 ? "The report misses the negative feedback." : undefined };
}
