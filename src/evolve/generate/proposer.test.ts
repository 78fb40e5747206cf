import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch, skill, workspaceOn, writeFiles } from "../../../test/support/scratch.js";
import { recordTasks } from "../observe/record-tasks.js";
import { groupFailures } from "../reflect/failure-groups.js";
import { openProposer } from "./proposer.js";

const numbered = (steps) => `## Workflow\n\n${steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}`;
const times = (count, record) => Array.from({ length: count }, () => record);
const passed = (actions, count = 3) => times(count, { action_sequence: actions, success: true });
const failed = (actions, count = 3, failure = "The result was wrong") =>
  times(count, { action_sequence: actions, failure });

async function reflect(steps, records, files = {}) {
  const body = typeof steps === "string" ? steps : numbered(steps);
  const folder = scratch({ ...skill("job", "Does the job.", { body }), ...files });
  const workspace = workspaceOn(folder);
  const values = records.map((record, index) => ({ task: `Job ${index}`, skills: ["job"], ...record }));
  await recordTasks(
    workspace,
    values.map((value) => ({ value, where: "test" })),
  );
  const proposer = openProposer(workspace);
  const drafts = await proposer.propose();
  return { workspace, folder, proposer, drafts, texts: drafts.map(textOf) };
}

const textOf = ({ files }) => files.find(({ path }) => path === "SKILL.md").content.toString();
const stepsOf = (text) => [...text.matchAll(/^\d+\. (.*)/gm)].map((match) => match[1]);

const GOOD = ["fetch_orders", "check_totals", "convert_prices", "send_invoice"];
const STEPS = GOOD.map((action) => `Call ${action}.`);

describe("by contrast", () => {
  it.each([0, 1, 2, 3])("puts back dropped step %i", async (dropped) => {
    const { drafts, texts } = await reflect(STEPS.toSpliced(dropped, 1), [
      ...passed(GOOD),
      ...failed(GOOD.toSpliced(dropped, 1)),
    ]);
    expect(drafts).toMatchObject([{ rootCause: "missing-step", origin: "contrast" }]);
    expect(stepsOf(texts[0])).toEqual(STEPS.with(dropped, `Run \`${GOOD[dropped]}\`.`));
  });

  it.each([
    [0, 1],
    [0, 3],
    [1, 3],
  ])("puts back swapped steps %i and %i", async (one, other) => {
    const swapped = (list) => list.with(one, list[other]).with(other, list[one]);
    const { drafts, texts } = await reflect(swapped(STEPS), [...passed(GOOD, 1), ...failed(swapped(GOOD), 2)]);
    expect(drafts).toMatchObject([{ rootCause: "wrong-order" }]);
    expect(stepsOf(texts[0])).toEqual(STEPS);
  });

  it("adds to a skill without steps what failures lacked, though they share no action with a success", async () => {
    const { texts } = await reflect("Do the job well.", [...passed(["check_totals"]), ...failed(["guess"])]);
    expect(texts[0]).toContain("Run `check_totals`.");
  });

  it("repairs several faults that always come together", async () => {
    for (const kept of [
      [0, 2],
      [0, 3, 2],
    ]) {
      const pick = (list) => kept.map((index) => list[index]);
      const { texts } = await reflect(pick(STEPS), [...passed(GOOD), ...failed(pick(GOOD))]);
      expect(texts[0].match(/[a-z]+_[a-z]+/g)).toEqual(GOOD);
    }
  });

  it("brings a lost step back in its own words", async () => {
    const steps = STEPS.with(1, "**Add up** every row, and compare.");
    const { workspace, folder, proposer } = await reflect(steps, passed(GOOD));
    writeFiles(folder, skill("job", "Does the job.", { body: numbered(steps.toSpliced(1, 1)) }));
    workspace.catalog.invalidate();
    const actions = GOOD.toSpliced(1, 1).map((name) => ({ name }));
    await workspace.record(
      times(2, { task: "Job", skills: [{ skill: "job" }], actions, failure: "Wrong", source: "record" }),
    );
    expect((await proposer.propose()).map(textOf).map(stepsOf)).toEqual([steps]);
  });

  it("knows steps by their place when their words are in another language", async () => {
    const { texts } = await reflect(
      ["获取订单。", "换算价格。", "发送发票。"],
      [...passed(GOOD), ...failed(GOOD.toSpliced(1, 1))],
    );
    expect(stepsOf(texts[0])).toEqual(["获取订单。", "执行 `check_totals`。", "换算价格。", "发送发票。"]);
  });

  it("is not fooled by a later step that mentions the missing one", async () => {
    const steps = ["Call fetch_orders.", "Call convert_prices on what check_totals gave.", "Call send_invoice."];
    const { drafts } = await reflect(steps, [...passed(GOOD), ...failed(GOOD.toSpliced(1, 1))]);
    expect(drafts[0].patches).toMatchObject([{ kind: "insert-step", at: 2 }]);
  });

  it("sees a wrong order in runs that it made crash", async () => {
    const crashed = ["fetch_orders", { name: "convert_prices", error: "no totals" }];
    const { texts } = await reflect(
      [0, 2, 1, 3].map((index) => STEPS[index]),
      [...passed(GOOD), ...failed(crashed)],
    );
    expect(texts.map(stepsOf)).toEqual([STEPS]);
  });

  it("puts back the first of two runs of one action", async () => {
    const { drafts } = await reflect(
      ["Call edit_code.", "Call run_tests."],
      [...passed(["run_tests", "edit_code", "run_tests"]), ...failed(["edit_code", "run_tests"])],
    );
    expect(drafts[0].patches).toEqual([{ kind: "insert-step", at: 1, text: "Run `run_tests`." }]);
  });

  it("knows a script by the command that ran it", async () => {
    const run = (name) => ({ name: "Bash", input: { command: `python3 /x/job/scripts/${name}.py in.csv` } });
    const { drafts } = await reflect(["Run scripts/b.py."], [...passed([run("a"), run("b")]), ...failed([run("b")])]);
    expect(drafts[0].patches).toEqual([{ kind: "insert-step", at: 1, text: "Run `scripts/a.py`." }]);
  });

  it("stresses a step that the skill has and agents skip", async () => {
    const { drafts } = await reflect(STEPS, [...passed(GOOD), ...failed(GOOD.toSpliced(1, 1))]);
    expect(drafts[0].patches).toMatchObject([{ kind: "extend-step", step: 2 }]);
  });

  it("has nothing more to say once the patch is in", async () => {
    const { workspace, folder, proposer, texts } = await reflect(STEPS.slice(1), [
      ...passed(GOOD),
      ...failed(GOOD.slice(1)),
    ]);
    writeFiles(folder, { "job/SKILL.md": texts[0] });
    workspace.catalog.invalidate();
    expect(await proposer.propose()).toEqual([]);
  });

  it("skips an idea that is known, and can try another place for a step", async () => {
    const { proposer, drafts, folder } = await reflect(STEPS.toSpliced(2, 1), [
      ...passed(GOOD),
      ...failed(GOOD.toSpliced(2, 1)),
    ]);
    expect(await proposer.propose({ isKnown: (idea) => idea === drafts[0].idea })).toEqual([]);
    const second = await proposer.rewrite(drafts[0], { reason: "It broke a task.", tasks: [], attempt: 1 });
    const third = await proposer.rewrite(second, { reason: "It broke a task.", tasks: [], attempt: 2 });
    expect([drafts[0], second, third].map(({ patches }) => patches[0].at)).toEqual([3, 2, 4]);
    expect(readFileSync(join(folder, "job/SKILL.md"), "utf8")).not.toContain("convert_prices");
  });
});

it.each([
  ["one stray failure", failed(GOOD.slice(1), 1)],
  ["an outage", failed(GOOD.slice(1), 9, "503 Service Unavailable")],
  ["an outage told in Chinese", failed(GOOD.slice(1), 9, "接口超时")],
  ["a hallucination", failed(GOOD.slice(1), 9, "The agent made up an order")],
  ["a wrong result from the right actions", failed(GOOD, 9)],
  ["an outage that comes with a patch", [{ failure: "x", root_cause: "environment", patch: "Never call it" }]],
  ["a hallucination that comes with a patch", [{ failure: "x", root_cause: "模型幻觉", patch: "增加校验步骤" }]],
  ["a way of steering a run", [...passed(["go back", ...GOOD], 9), ...failed(GOOD, 9)]],
  ["a lack that successes share", [...failed(GOOD.slice(1), 3), ...passed(GOOD.slice(1), 20)]],
])("%s yields no patch", async (_, records) => {
  expect((await reflect(STEPS.slice(1), [...passed(GOOD), ...records])).drafts).toEqual([]);
});

describe("from one record's own words", () => {
  const ENGLISH = ["Read the feedback file.", "Cluster the topics with `scripts/cluster.py`.", "Write the report."];
  const CHINESE = ["读取反馈文件。", "对主题进行聚类。", "生成报告。"];
  const hinted = async (steps, patch, root_cause = "missing step") => {
    const action_sequence = ["read_file", "cluster_topics", "generate_report"];
    return (await reflect(steps, [{ action_sequence, failure: "Wrong", root_cause, patch }])).drafts[0]?.patches[0];
  };

  it("believes a cause that blames the skill, although it speaks of a time-out", async () => {
    const cause = "missing step: nothing sets the request timeout";
    expect(await hinted(ENGLISH, "Set the request timeout first", cause)).toMatchObject({ kind: "insert-step", at: 1 });
  });

  it.each([
    [ENGLISH, "Add a sentiment_analysis step before cluster_topics", 2, "Run `sentiment_analysis`."],
    [ENGLISH, "add a sentiment analysis step before clustering.", 2, "Sentiment analysis."],
    [ENGLISH, "Insert a step after reading the file: run scripts/mood.py on it", 2, "Run scripts/mood.py on it."],
    [ENGLISH, "Add a step before step 3 that removes duplicates", 3, "Remove duplicates."],
    [ENGLISH, "Before writing the report, verify the totals", 3, "Before writing the report, verify the totals."],
    [
      ENGLISH,
      "run `dedupe` between read_file and cluster_topics",
      2,
      "Run `dedupe` between read_file and cluster_topics.",
    ],
    [ENGLISH, "Back up the file first", 1, "Back up the file first."],
    [ENGLISH, "Add a final step: notify the owner", 4, "Notify the owner."],
    [ENGLISH, "add step: classify sentiment", 3, "Classify sentiment."],
    [CHINESE, "在 cluster_topics 前增加 sentiment_analysis 步骤", 2, "执行 `sentiment_analysis`。"],
    [ENGLISH, "Step 2: classify the sentiment", 2, "Classify the sentiment."],
    [ENGLISH, "read_file -> dedupe -> cluster_topics", 2, "Run `dedupe`."],
    [ENGLISH, { text: "Drop empty rows.", after: 1 }, 2, "Drop empty rows."],
    [CHINESE, "在 Workflow 中加入情感分析步骤", 3, "情感分析。"],
    [CHINESE, "在聚类之前增加情感分析步骤", 2, "情感分析。"],
    [CHINESE, "第2步之后添加一步：核对数量。", 3, "核对数量。"],
    [CHINESE, "生成报告前先人工复核", 3, "生成报告前先人工复核。"],
    [CHINESE, "在读取和聚类之间加入去重环节", 2, "去重。"],
    [CHINESE, "先做情感分析，再聚类", 2, "先做情感分析，再聚类。"],
    [ENGLISH, "2. Classify the sentiment", 2, "Classify the sentiment."],
    [ENGLISH, "在聚类之前增加情感分析步骤", 2, "在聚类之前：情感分析。"],
    [ENGLISH, "Remove duplicates after the import", 3, "Remove duplicates after the import."],
  ])("inserts (%#)", async (steps, words, at, text) => {
    expect(await hinted(steps, words)).toEqual({ kind: "insert-step", at, text });
  });

  it.each([
    [ENGLISH, "Move generate_report before cluster_topics"],
    [ENGLISH, "swap steps 2 and 3"],
    [ENGLISH, "Clustering must come after writing the report"],
    [CHINESE, "把生成报告移到聚类之前"],
    [CHINESE, "先生成报告，再聚类"],
    [ENGLISH, "Reorder: read, write the report, then cluster"],
    [CHINESE, "顺序改为：读取 → 生成报告 → 聚类"],
    [CHINESE, "交换第二步和第三步"],
  ])("reorders (%#)", async (steps, words) => {
    expect(await hinted(steps, words, "wrong_order")).toEqual({ kind: "reorder-steps", order: [1, 3, 2] });
  });

  it.each([
    ["Use scripts/group.py instead of scripts/cluster.py", { kind: "replace-text", old: "scripts/cluster.py" }],
    ["If the file is empty, stop", { kind: "add-error-rule", text: "If the file is empty, stop." }],
    ["The feedback file is in GB18030", { kind: "extend-step", step: 1 }],
    ["add synonyms: 吐槽, gripes", { kind: "add-synonyms", synonyms: ["吐槽", "gripes"] }],
    [
      { kind: "extend-step", step: 3, text: "Be brief." },
      { kind: "extend-step", step: 3 },
    ],
  ])("adds knowledge (%#)", async (words, patch) => {
    expect(await hinted(ENGLISH, words, "missing knowledge")).toMatchObject(patch);
  });

  it("makes one draft of a hint and a contrast that agree", async () => {
    const hint = {
      ...failed(GOOD.slice(1))[0],
      root_cause: "missing step",
      patch: "add fetch_orders before check_totals",
    };
    const { drafts } = await reflect(STEPS.slice(1), [...passed(GOOD), ...failed(GOOD.slice(1)), hint]);
    expect(drafts).toHaveLength(1);
    expect(drafts[0].related).toHaveLength(3);
  });
});

it("groups failures by cause", async () => {
  const { workspace } = await reflect(STEPS, [
    ...passed(GOOD),
    ...failed(GOOD.slice(1), 4),
    ...[1, 2, 3].flatMap((n) => failed(GOOD, 1, `Timed out after ${n} s`)),
    ...["Paris", "Rome"].map((city) => ({ task: `Book a hotel room in ${city}`, skills: [], failure: "No idea" })),
    { task: "book me a hotel room for tonight", skills: [], success: true },
  ]);
  const { groups, failures } = await groupFailures(workspace, {}, 10);
  expect(groups.map(({ skill, cause, count }) => [skill, cause, count])).toEqual([
    ["job", "missing-step", 4],
    ["job", "environment", 3],
    [null, "uncovered-task", 2],
  ]);
  expect(failures).toBe(9);
});
