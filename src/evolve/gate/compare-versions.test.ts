import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../base/random.js";
import { shareOfAlpha } from "../trials/plan.js";
import { compareVersions } from "./compare-versions.js";
import { EProcess } from "./e-process.js";
import { TaskSampler } from "./sampler.js";

const rate = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
const names = (count) => Array.from({ length: count }, (_, index) => String(index));

/** `rates` holds each task's pass rates: the current version's, then the candidate's. */
function replay(rates, seed, options = {}) {
  const random = seededRandom(seed + 1_000_000);
  const run = (version, task) => Number(random() < rates[task][Number(version === "candidate")]);
  return compareVersions({ tasks: names(rates.length), run, seed, ...options });
}

async function acceptedShare(rates, times, options) {
  let accepted = 0;
  for (let seed = 0; seed < times; seed++)
    accepted += Number((await replay(rates, seed, options)).verdict === "accept");
  return accepted / times;
}

describe("what the guarantee rests on", () => {
  it("estimates the mean difference without bias, whatever it has seen or been told", () => {
    const seen = fc.array(fc.tuple(fc.nat(), rate, rate), { maxLength: 40 });
    const differences = fc.array(fc.tuple(rate, rate), { minLength: 1, maxLength: 6 });
    fc.assert(
      fc.property(differences, seen, fc.array(fc.array(rate)), fc.constantFrom(1, 1.1), (tasks, seen, history, bar) => {
        const DRAWS = 2_000;
        let step = 0.5;
        const sampler = new TaskSampler(
          tasks.map((_, index) => history[index] ?? []),
          bar,
          () => step++ / DRAWS,
        );
        for (const [index, current, candidate] of seen) sampler.observe(index % tasks.length, current, candidate);
        const gains = tasks.map(([current, candidate]) => candidate - bar * current);
        const draws = Array.from({ length: DRAWS }, () => sampler.draw());
        const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
        expect(mean(draws.map(({ index, estimate }) => estimate(gains[index])))).toBeCloseTo(mean(gains), 2);
        expect(draws.every(({ estimate, worst }) => estimate(-bar) >= worst)).toBe(true);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("never bets its way under the floor that its threshold counts on", () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.double({ min: -1, max: 1, noNaN: true }), fc.integer({ min: 1, max: 3 }))),
        (bets) => {
          const test = new EProcess(0.05);
          const floor = (20 - test.threshold) / 19;
          for (const [share, range] of bets) {
            test.update(share * range, -range);
            expect(test.wealth).toBeGreaterThanOrEqual(floor - 1e-9);
          }
        },
      ),
      { seed: 2 },
    );
  });

  it("spends no more than the whole error rate on any number of retries", () => {
    expect(names(10_000).reduce((sum, _, index) => sum + shareOfAlpha(index + 1), 0)).toBeLessThan(1);
  });
});

describe("compareVersions", () => {
  it("rarely accepts a candidate that only moves its successes to other tasks", async () => {
    const shares = [];
    for (const current of fc.sample(fc.array(rate, { minLength: 1, maxLength: 12 }), { seed: 3, numRuns: 10 })) {
      const rates = current.map((own, index) => [own, current.at(-1 - index)]);
      shares.push(await acceptedShare(rates, 100, { maxRollouts: 300 }));
    }
    expect(Math.max(...shares)).toBeLessThanOrEqual(0.11);
    expect(shares.reduce((sum, share) => sum + share) / shares.length).toBeLessThanOrEqual(0.05);
  });

  it("keeps to its limits, counts every call, and repeats itself for a seed", async () => {
    const rates = fc.array(fc.tuple(rate, rate), { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(
        rates,
        fc.nat(60),
        fc.integer({ min: 1, max: 7 }),
        fc.nat(),
        async (rates, maxRollouts, concurrency, seed) => {
          let [calls, running, most] = [0, 0, 0];
          const run = async (version, task) => {
            calls++;
            most = Math.max(most, ++running);
            await undefined;
            running--;
            return rates[task][Number(version === "candidate")];
          };
          const options = { tasks: names(rates.length), run, maxRollouts, concurrency, seed };
          const result = await compareVersions(options);
          expect([result.rollouts, running]).toEqual([calls, 0]);
          expect(calls).toBeLessThanOrEqual(maxRollouts);
          expect(most).toBeLessThanOrEqual(concurrency);
          expect(result.runsNeeded > 0).toBe(result.verdict === "undecided");
          expect(await compareVersions(options)).toEqual(result);
        },
      ),
      { seed: 4 },
    );
  });

  it("accepts a clear repair within 40 runs, and rejects a clear loss", async () => {
    for (let seed = 0; seed < 50; seed++) {
      expect(
        (
          await replay(
            names(10).map(() => [0.1, 0.9]),
            seed,
            { maxRollouts: 40 },
          )
        ).verdict,
      ).toBe("accept");
      expect((await replay([[0.9, 0.1]], seed, { maxRollouts: 40 })).verdict).toBe("reject");
    }
  });

  it("gives up on versions that always tie", async () => {
    expect(
      await replay(
        [
          [1, 1],
          [0, 0],
        ],
        1,
      ),
    ).toMatchObject({ verdict: "reject", rollouts: expect.toSatisfy((runs) => runs < 150) });
  });

  it("asks a new skill for its lift, which none can give to a task that nearly always succeeds", async () => {
    expect(await acceptedShare([[0.92, 1]], 100, { minLift: 0.1 })).toBeLessThanOrEqual(0.05);
    expect(await acceptedShare([[0, 0.3]], 20, { minLift: 0.1 })).toBe(1);
  });

  it("takes a crash or a malformed score for no evidence", async () => {
    const down = () => Promise.reject(new Error("503"));
    for (const run of [down, (version) => (version === "current" ? down() : 1), () => 7, () => undefined]) {
      expect(await compareVersions({ tasks: ["a"], run })).toMatchObject({
        verdict: "undecided",
        rollouts: expect.toSatisfy((runs) => runs <= 50),
      });
    }
  });

  it("does not let a candidate hide its losses in crashes", async () => {
    const run = (version, task) => {
      if (version === "candidate" && task !== "0") throw new Error("timed out");
      return (version === "candidate") === (task === "0");
    };
    for (let seed = 0; seed < 20; seed++) {
      expect((await compareVersions({ tasks: names(3), run, seed })).verdict).not.toBe("accept");
    }
  });

  it("is guided by history only if that was measured under the same conditions, and runs both versions all the same", async () => {
    const history = { conditions: "monday", scores: names(40).map(() => ({ task: "0", score: 0 })) };
    expect(await replay([[1, 1]], 1, { history, conditions: "monday" })).toMatchObject({
      verdict: "reject",
      reused: 40,
      current: 1,
    });
    expect(await replay([[1, 1]], 1, { history, conditions: "friday" })).toMatchObject({ reused: 0 });
  });

  it("refuses options that make no sense", async () => {
    await expect(compareVersions({ tasks: "a", run: () => 1 })).rejects.toThrow('"tasks" must be');
    await expect(compareVersions({ tasks: ["a"], run: () => 1, alpha: 2 })).rejects.toThrow('"alpha" must be');
  });
});

describe("a candidate that is no better", () => {
  const crash = () => {
    throw new Error("timed out");
  };
  const isCandidate = (version) => version === "candidate";
  /** Each changes the outcome of a run, or the options. */
  const troubles = {
    "an outage that is graded as failure": { outcome: ({ passed, call }) => passed && (call < 15 || call > 70) },
    "an outage that crashes": { outcome: ({ passed, call }) => (call % 60 > 40 ? crash() : passed) },
    drift: { outcome: ({ passed, call, random }) => passed && random() < call / 100 },
    "a wrong history": {
      options: {
        conditions: "now",
        history: { conditions: "now", scores: names(600).map((index) => ({ task: String(index % 12), score: 0 })) },
      },
    },
    "time-outs that hide its failures": {
      outcome: ({ passed, version, random }) => (isCandidate(version) && !passed && random() < 0.4 ? crash() : passed),
    },
    "time-outs that hide the other's successes": {
      outcome: ({ passed, version, random }) => (!isCandidate(version) && passed && random() < 0.4 ? crash() : passed),
    },
  };

  it.each(Object.entries(troubles))(
    "is rarely accepted under %s, with a flaky evaluator or not",
    async (_, { outcome = ({ passed }) => passed, options }) => {
      const worlds = fc.tuple(
        fc.array(rate, { minLength: 2, maxLength: 12 }),
        fc.constantFrom(0, 0.15),
        fc.constantFrom(1, 4),
      );
      let accepted = 0;
      for (const [seed, [rates, flakiness, concurrency]] of fc.sample(worlds, { seed: 5, numRuns: 300 }).entries()) {
        const random = seededRandom(seed + 1_000_000);
        let call = 0;
        const run = (version, task) => {
          const passed = random() < rates.at(isCandidate(version) ? -1 - task : task);
          return random() < flakiness ? crash() : outcome({ passed, version, call: call++, random });
        };
        const { verdict } = await compareVersions({
          tasks: names(rates.length),
          run,
          seed,
          concurrency,
          maxRollouts: 300,
          ...options,
        });
        accepted += Number(verdict === "accept");
      }
      expect(accepted).toBeLessThanOrEqual(15);
    },
  );

  it("cannot pay for its repairs with time-outs, while a real repair passes the same flaky evaluator", async () => {
    const acceptedWith = async (timingOut) => {
      let accepted = 0;
      for (let seed = 0; seed < 100; seed++) {
        const random = seededRandom(seed + 1_000_000);
        const run = (version, task) => {
          if (random() < 0.1 || (isCandidate(version) && timingOut.includes(task))) crash();
          return task > 1 || isCandidate(version);
        };
        accepted += Number((await compareVersions({ tasks: names(10), run, seed })).verdict === "accept");
      }
      return accepted;
    };
    expect(await acceptedWith(["2", "3"])).toBeLessThanOrEqual(5);
    expect(await acceptedWith([])).toBeGreaterThan(90);
  });
});
