import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { startModelServer } from "./model-server.js";
import { projectRoot, scratch } from "./scratch.js";

export const feedbackRequest = "分析 feedback.csv 里的用户反馈";

export const feedbackFolder = () =>
  scratch({ "feedback.csv": readFileSync(join(projectRoot, "examples", "feedback.csv")) });

export const control = (action, rest = {}) => ({ name: "skill_control", input: { action, ...rest } });

/** A scripted model server that is closed when the test ends. */
export async function modelServer(script) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  return server;
}

const feedbackWork = [
  { name: "read_file", input: { path: "feedback.csv" } },
  { name: "run_script", input: { script: "scripts/sentiment.mjs", args: ["feedback.csv"] } },
  { name: "run_script", input: { script: "scripts/cluster.mjs", args: ["feedback.csv"] } },
  { name: "run_script", input: { script: "scripts/report.mjs" } },
];

/** A scripted model for user-feedback-analysis. Like a real one it has no memory: it goes by the request alone. */
export function feedbackAgent({ turns }) {
  const said = turns.map(({ text }) => text).join("\n");
  const cue = [...said.matchAll(/(?:Now do|Next,) step (\d)|(Every step)|(has ended)/g)].at(-1);
  if (cue[3]) return "报告已写入 report.md。";
  if (cue[2]) return { calls: [control("finish", { success: true })] };

  const step = Number(cue[1]);
  const work = feedbackWork[step - 1];
  const asked = turns
    .flatMap(({ calls = [] }) => calls)
    .findLast(({ input }) => JSON.stringify(input) === JSON.stringify(work.input));
  const result = asked && turns.find(({ id }) => id === asked.id).text;
  if (!result || result.includes("was interrupted")) return { calls: [work] };
  return { calls: [control("advance", { step, note: `step ${step}: ${result.slice(0, 40)}` })] };
}
