// Replays recorded trials through the gate: each rollout is drawn from the task's recorded scores.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../src/base/collections.js";
import { seededRandom } from "../src/base/random.js";
import { compareVersions } from "../src/evolve/gate/compare-versions.js";
import type { Comparison } from "../src/evolve/gate/comparison.js";
import { testLiveRuns } from "../src/evolve/gate/live-test.js";
import type { CompareOptions } from "../src/evolve/gate/options.js";
import { shareOfAlpha } from "../src/evolve/trials/plan.js";
import { dataFolder, readRows } from "./support/data.js";
import { mean, percent, quantile } from "./support/measure.js";

/** Recorded scores by task. */
type Scores = ReadonlyMap<string, readonly number[]>;
type Pair = readonly [current: Scores, candidate: Scores];

const folder = join(dataFolder("npx tsx bench/gate.ts <data folder> [replicates]"), "evolution");
const REPLICATES = Number(process.argv[3] ?? 2_000);
const random = seededRandom(20_270_104);
const drawFrom = (scores: readonly number[]): number => scores[Math.floor(random() * scores.length)]!;

const scoresOf = <Row>(rows: Row[], task: (row: Row) => string, score: (row: Row) => number): Scores =>
  new Map([...groupBy(rows, task)].map(([name, some]) => [name, some.map(score)]));

function trialsOf(set: string): Map<string, Scores> {
  const rows = readRows<{ run: string; version: string; task: string; reward: number }>(
    join(folder, "trials", `${set}.jsonl`),
  );
  const versions = [...groupBy(rows, ({ run, version }) => `${run}/${version}`)];
  return new Map(
    versions.map(([name, some]) => [
      name,
      scoresOf(
        some,
        (row) => row.task,
        (row) => row.reward,
      ),
    ]),
  );
}

const sharedTasks = ([current, candidate]: Pair): string[] => [...current.keys()].filter((task) => candidate.has(task));
const gainOf = (pair: Pair): number =>
  mean(sharedTasks(pair).map((task) => mean(pair[1].get(task)!) - mean(pair[0].get(task)!)));

async function replay(pair: Pair, times: number, more = (): Partial<CompareOptions> => ({})): Promise<Comparison[]> {
  const results: Comparison[] = [];
  const run: CompareOptions["run"] = (version, task) => drawFrom(pair[Number(version === "candidate")]!.get(task)!);
  for (let done = 0; done < times; done++) {
    results.push(await compareVersions({ tasks: sharedTasks(pair), run, seed: random() * 2 ** 32, ...more() }));
  }
  return results;
}

function report(name: string, results: readonly Comparison[]): void {
  const share = (verdict: string): string => percent(results.map((one) => one.verdict === verdict)).toFixed(1);
  const rollouts = results.map((one) => one.rollouts);
  console.log(
    `| ${name} | ${share("accept")} | ${share("undecided")} | ${mean(rollouts).toFixed(0)} | ${quantile(rollouts, 0.9)} |`,
  );
}

function heading(title: string): void {
  console.log(
    `\n| ${title} | accepted, % | undecided, % | mean rollouts | 90th percentile |\n| --- | --- | --- | --- | --- |`,
  );
}

const tau2 = trialsOf("tau2-airline");
const pairOf = (current: string, candidate: string): Pair => [
  tau2.get(`run_full/${current}`)!,
  tau2.get(`run_full/${candidate}`)!,
];
const pairs = {
  same: pairOf("cand_0001", "cand_0001"),
  worse: pairOf("cand_0001", "cand_0002"),
  better: pairOf("seed", "cand_0003"),
  flat: pairOf("cand_0007", "cand_0010"),
};

heading("tau2, no history");
for (const [name, pair] of Object.entries(pairs)) report(name, await replay(pair, REPLICATES));
report("better, 4 at once", await replay(pairs.better, REPLICATES, () => ({ concurrency: 4 })));
report("better, first candidate of `evolve`", await replay(pairs.better, REPLICATES, () => ({ alpha: 0.025 })));

/** Ten earlier scores a task, in the mean `tooLow` under the truth. */
function historyOf([current]: Pair, tooLow = 0): () => Partial<CompareOptions> {
  const lost = tooLow / mean([...current.values()].map(mean));
  const scores = () =>
    [...current].flatMap(([task, recorded]) =>
      Array.from({ length: 10 }, () => ({ task, score: random() < lost ? 0 : drawFrom(recorded) })),
    );
  return () => ({ conditions: "now", history: { conditions: "now", scores: scores() } });
}

heading("tau2, with history");
for (const name of ["same", "better"] as const) {
  for (const [history, tooLow] of Object.entries({ right: 0, "3 points too low": 0.03, "from an outage": 1 })) {
    report(`${name}, history ${history}`, await replay(pairs[name], REPLICATES, historyOf(pairs[name], tooLow)));
  }
}

function crash(): never {
  throw new Error("It timed out.");
}

/** What becomes of a run's true score. `call` counts a comparison's runs. */
const troubles: Record<string, (run: { score: number; isCandidate: boolean; call: number }) => number> = {
  "the first 150 runs fail": ({ score, call }) => (call < 150 ? 0 : score),
  "20 runs in every 100 crash in a row": ({ score, call }) => (call % 100 >= 80 ? crash() : score),
  "success doubles over 300 runs": ({ score, call }) => (random() < 0.5 + call / 600 ? score : 0),
  "10 % crash at random": ({ score }) => (random() < 0.1 ? crash() : score),
  "a third of the candidate's failures time out": ({ score, isCandidate }) =>
    isCandidate && score < 1 && random() < 1 / 3 ? crash() : score,
  "a third of the parent's successes time out": ({ score, isCandidate }) =>
    !isCandidate && score > 0 && random() < 1 / 3 ? crash() : score,
};

heading("tau2, with a troubled evaluator");
for (const name of ["same", "better"] as const) {
  for (const [trouble, scoreOf] of Object.entries(troubles)) {
    const troubled = (): Partial<CompareOptions> => {
      let call = 0;
      const run: CompareOptions["run"] = (version, task) => {
        const isCandidate = version === "candidate";
        return scoreOf({ score: drawFrom(pairs[name][Number(isCandidate)]!.get(task)!), isCandidate, call: call++ });
      };
      return { run };
    };
    report(`${name}, ${trouble}`, await replay(pairs[name], REPLICATES, troubled));
  }
}

heading("tau2, up to 20 tries of the same");
for (const [name, shareOf] of Object.entries({ "5 % each": () => 1, "sharing 5 %": shareOfAlpha })) {
  const series: Comparison[] = [];
  while (series.length < REPLICATES / 2) {
    const tries: Comparison[] = [];
    while (tries.length < 20 && tries.at(-1)?.verdict !== "accept") {
      tries.push(...(await replay(pairs.same, 1, () => ({ alpha: 0.05 * shareOf(tries.length + 1) }))));
    }
    series.push({ ...tries.at(-1)!, rollouts: tries.reduce((sum, { rollouts }) => sum + rollouts, 0) });
  }
  report(name, series);
}

heading("tau2, on probation");
for (const [name, pair] of Object.entries(pairs)) {
  const tasks = sharedTasks(pair);
  const liveRun = () => {
    const onCandidate = random() < 0.5;
    const task = tasks[Math.floor(random() * tasks.length)]!;
    return { onCandidate, success: drawFrom(pair[Number(onCandidate)]!.get(task)!) === 1 };
  };
  report(
    name,
    Array.from({ length: REPLICATES / 5 }, () => testLiveRuns(Array.from({ length: 2_000 }, liveRun), 0.5, 0.05)),
  );
}

/** 20 tasks, whose pass rates before and after repeat these. */
function madeUp(...rates: [number, number][]): Pair {
  const side = (which: 0 | 1): Scores =>
    new Map(
      Array.from({ length: 20 }, (_, task) => {
        const passes = Math.round(100 * rates[task % rates.length]![which]);
        return [String(task), Array.from({ length: 100 }, (_, trial) => Number(trial < passes))];
      }),
    );
  return [side(0), side(1)];
}

heading("made-up tasks");
const madeUpPairs: Record<string, Pair> = {
  "repair, 0 to 100 %": madeUp([0, 1]),
  "repair, 10 to 90 %": madeUp([0.1, 0.9]),
  "repair of half the tasks": madeUp([0, 1], [1, 1]),
  "half gain 100 points, half lose 100": madeUp([0, 1], [1, 0]),
  "half gain 30 points, half lose 30": madeUp([0.4, 0.7], [1, 0.7]),
  "four in five gain 20 points, one loses 80": madeUp([0.5, 0.7], [0.5, 0.7], [0.5, 0.7], [0.5, 0.7], [1, 0.2]),
  "both always pass": madeUp([1, 1]),
};
for (const [name, pair] of Object.entries(madeUpPairs)) report(name, await replay(pair, REPLICATES));

for (const timingOut of [2, 0]) {
  const run: CompareOptions["run"] = (version, task) => {
    const isCandidate = version === "candidate";
    if (random() < 0.1 || (isCandidate && Number(task) < timingOut)) crash();
    return isCandidate || Number(task) < 18;
  };
  const name = `2 tasks repaired, ${timingOut} time out, 10 % crash at random`;
  report(name, await replay(madeUp([1, 1]), REPLICATES, () => ({ run })));
}

function recordedPairs(set: string): Pair[] {
  const trials = trialsOf(set);
  const versions: { run: string; version: string; parent: string | null }[] = JSON.parse(
    readFileSync(join(folder, "trials", `${set}.versions.json`), "utf8"),
  );
  return versions.flatMap(({ run, version, parent }) => {
    const [current, candidate] = [trials.get(`${run}/${parent}`), trials.get(`${run}/${version}`)];
    return current && candidate ? [[current, candidate] as const] : [];
  });
}

function gradedPairs(): Pair[] {
  type Row = { skill: string; scenario: string; withSkill: number; withoutSkill: number };
  const rows = readRows<Row>(join(folder, "paired", "dotnet-skills.jsonl"));
  return [...groupBy(rows, ({ skill }) => skill).values()].map((some) => [
    scoresOf(
      some,
      (row) => row.scenario,
      (row) => row.withoutSkill / 10,
    ),
    scoresOf(
      some,
      (row) => row.scenario,
      (row) => row.withSkill / 10,
    ),
  ]);
}

heading("not tuned on: set, true gain (pairs)");
const sets = ["tau2-airline-controls", "tau2-airline-small", "skillsbench", "spreadsheetbench", "swebench"];
const others: [string, Pair[]][] = [
  ...sets.map((set): [string, Pair[]] => [set, recordedPairs(set)]),
  ["dotnet-skills, graded", gradedPairs()],
];
const bands = { "none or a loss": [-2, 1e-9], "up to 8 points": [1e-9, 0.08], "over 8 points": [0.08, 2] };
for (const [set, all] of others) {
  for (const [band, [low, high]] of Object.entries(bands)) {
    const some = all.filter((pair) => gainOf(pair) > low! && gainOf(pair) <= high!);
    const results: Comparison[] = [];
    for (const pair of some) results.push(...(await replay(pair, Math.ceil(REPLICATES / 5 / some.length))));
    if (some.length > 0) report(`${set}, ${band} (${some.length})`, results);
  }
}
