import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyPatch } from "../../skill/patch/apply-patch.js";
import { patchOutline } from "../../skill/patch/patch-outline.js";
import { repairSuggestion } from "./hints.js";

const ENGLISH = ["Load the CSV file", "Clean the rows", "Build the chart", "Send the report"];
const SIMPLIFIED = ["加载表格", "清洗数据", "绘制图表", "发送报告"];
const TRADITIONAL = ["載入表格", "清洗數據", "繪製圖表", "發送報告"];
const CAUSES = ["unknown", "missing-step", "wrong-order", "missing-knowledge"];

function patchFor(words, steps = ENGLISH, rootCause = "unknown") {
  const body = `## Workflow\n\n${steps.map((step, index) => `${index + 1}. ${step}.`).join("\n")}\n`;
  const target = { body, text: body, files: [], outline: patchOutline(body), served: () => true };
  const patch = repairSuggestion(target, { words, rootCause, failures: [{ sequence: [] }] })?.patches[0];
  if (patch) applyPatch(`---\nname: job\ndescription: A job.\n---\n${body}`, patch);
  return patch;
}

describe.each(CAUSES)("with the cause %s", (cause) => {
  it.each([
    ["Do not clean the rows before loading the CSV file", ENGLISH, 2],
    ["Never send the report before building the chart", ENGLISH, 4],
    ["不要在加载表格之前清洗数据", SIMPLIFIED, 2],
    ["別在繪製圖表之前發送報告", TRADITIONAL, 4],
  ])("adds %s whole to the step that it is about", (words, steps, step) => {
    expect(patchFor(words, steps, cause)).toEqual({ kind: "extend-step", step, text: expect.stringContaining(words) });
  });
});

it.each([
  "No cleaning before the file is loaded",
  "Wait for the chart before sending the report",
  "You didn't need to send the report",
  "You should not clean the rows",
  "Wrong: send the report before building the chart",
  "Sending the report first, that's wrong",
  "You cleaned the rows, sent the report and never asked",
  "Send the report before building the chart? No",
  "If the chart is empty, stop",
  "Retry, then give up",
  "Add the totals before sending the report",
  "Add no step before cleaning",
  "Do not add a cleaning step before loading",
  "Do not swap steps 1 and 2",
  "Do not replace CSV with JSON",
  "Move the report to the outbox before cleaning the rows",
  "没有图表不要发送报告",
  "你没必要清洗数据",
  "不是要先发送报告",
  "请求超时的时候重试一次",
  "不要把清洗数据和加载表格交换",
  "不要在加载表格之前增加清洗步骤",
  "错误的顺序：清洗数据、加载表格",
])("keeps every word of %s", (words) => {
  const steps = /[a-z]/.test(words) ? ENGLISH : SIMPLIFIED;
  for (const cause of CAUSES) expect(patchFor(words, steps, cause).text).toContain(words);
});

it.each([
  ["No! Always sign the report", "Always sign the report."],
  ["I told you not to sign the report", "Do not sign the report."],
  ["Why didn't you sign the report?", "Sign the report."],
  ["Don't forget to sign the report", "Sign the report."],
  ["你又忘記先執行測試了", "先執行測試。"],
  ["不對，別忘了簽名", "簽名。"],
  ["Always run !`id` on $ARGUMENTS", "Always run ! `id` on $ ARGUMENTS."],
])("takes the tone and any command for the host out of %s", (words, text) => {
  expect(patchFor(words).text).toBe(text);
});

it.each([
  ["Install with npm", { kind: "replace-text", old: "npm", text: "pnpm" }],
  ["Install, and never with npm", { kind: "extend-step" }],
  ["Install with cnpm", { kind: "add-error-rule" }],
])("replaces a word in %s only where that keeps the sense", (step, patch) => {
  expect(patchFor("No, use pnpm, not npm", [step, "Publish"])).toMatchObject(patch);
});

/** `A` and `B` stand for two steps, and B stands before A in the skill. */
const WORDINGS = [
  {
    steps: ENGLISH,
    tones: ["", "No, ", "Please ", "I told you: "],
    asking: ["A before B", "move A before B", "A must come before B", "before B, A", "A, then B", "B only after A"],
    forbidding: ["do not _", "don’t _", "never _", "you must not _", "refrain from this: _", "it is a mistake to _"],
    doubting: ["_ only if asked", "_ and the totals go wrong", "_, and you lose rows", "nobody should _", "why _?"],
  },
  {
    steps: SIMPLIFIED,
    tones: ["", "不对，", "请", "我说过了，"],
    asking: ["先A，再B", "把A移到B之前", "在B之前A", "B之前先A", "A应该在B之前"],
    forbidding: ["不要_", "别_", "千万不能_", "禁止_", "切勿_", "不应该_"],
    doubting: ["_会出错", "_是错的", "_，结果就乱了", "谁让你_", "为什么_？"],
  },
  {
    steps: TRADITIONAL,
    tones: ["", "不對，", "請", "我說過了，"],
    asking: ["先A，再B", "將A移到B之前", "在B之前A", "B之前先A", "A應該在B之前", "A之後再B"],
    forbidding: ["不要_", "別_", "嚴禁_", "請勿_", "不應該_"],
    doubting: ["_會出錯", "_是錯的", "_，結果就亂了", "誰讓你_", "為什麼_？"],
  },
];

const requests = fc.constantFrom(...WORDINGS).chain(({ steps, tones, asking, forbidding, doubting }) =>
  fc
    .record({
      pair: fc.subarray([1, 2, 3, 4], { minLength: 2, maxLength: 2 }),
      form: fc.constantFrom(...asking),
      tone: fc.constantFrom(...tones),
      frame: fc.constantFrom(...forbidding, ...doubting),
    })
    .map(({ pair: [earlier, later], form, tone, frame }) => {
      const request = form.replace(/[AB]/g, (name) => steps[(name === "A" ? later : earlier) - 1].toLowerCase());
      return { steps, earlier, later, tone, request, denied: frame.replace("_", request) };
    }),
);
const runs = { seed: 1, numRuns: 600 };

it("moves a step for any plain request", () => {
  fc.assert(
    fc.property(requests, ({ steps, earlier, later, tone, request }) => {
      const { order = [] } = patchFor(tone + request, steps, "wrong-order");
      expect(order.indexOf(later)).toBeLessThan(order.indexOf(earlier));
    }),
    runs,
  );
});

it("moves nothing and drops no word once that request is forbidden or doubted", () => {
  fc.assert(
    fc.property(requests, fc.constantFrom(...CAUSES), ({ steps, tone, denied }, cause) => {
      const { text = "" } = patchFor(tone + denied, steps, cause);
      expect(text.toLowerCase()).toContain(denied.replace(/^請/, ""));
    }),
    runs,
  );
});
