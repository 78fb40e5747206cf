import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { defaultSettings } from "../base/settings/settings.js";
import { keepAnswers, openAdvisor, unlessWaiting } from "./advisor.js";
import { Budget, describeCost, OverBudget, tokensIn } from "./budget.js";

const priced = { ...defaultSettings, tokenPrice: 5 };

describe("a budget", () => {
  it.each([
    [undefined, 100_000],
    [7, 7],
    ["60000", 60_000],
    ["60,000 tokens", 60_000],
    [" 60K", 60_000],
    ["1.5m", 1_500_000],
    ["６万", 60_000],
    ["$0.50", 100_000],
    ["2 USD", 400_000],
  ])("reads %s", (typed, tokens) => expect(tokensIn(typed, priced)).toBe(tokens));

  it.each(["", "0.50", "bash.50", "-3", "1,5k", "€2"])("refuses %j", (typed) => {
    expect(() => tokensIn(typed, priced)).toThrow("is not a budget");
  });

  it("is in money only with a price", () => {
    expect(() => tokensIn("$1", defaultSettings)).toThrow("tokenPrice");
    expect(describeCost(41_000, defaultSettings).en).toBe("41,000 tokens");
    expect(describeCost(41_000, priced).en).toBe("41,000 tokens ($0.21)");
  });

  it("counts calls that are under way, and then what they report", async () => {
    const budget = new Budget(100);
    const results = await Promise.allSettled([1, 2, 3].map(() => budget.spend(40, async () => ({ tokens: 45 }))));
    expect(results.map(({ status }) => status)).toEqual(["fulfilled", "fulfilled", "rejected"]);
    expect(budget.spent).toBe(90);
  });

  it("stops an advisor, whose own count takes in what was spent under the cap", async () => {
    const home = mkdtempSync(join(tmpdir(), "budget-"));
    const advisor = await openAdvisor({ home, settings: defaultSettings, variables: {} } as never, "caller");
    await unlessWaiting(advisor.ask("Why?"));
    keepAnswers(home, { [advisor.questions[0]!.id]: "Because." });
    const capped = advisor.within(100);
    expect(await capped.ask("Why?")).toBe("Because.");
    await expect(capped.ask("word ".repeat(200))).rejects.toThrow(OverBudget);
    expect(advisor.questions).toHaveLength(1);
    expect(capped.spent).toBeGreaterThan(0);
    expect(advisor.spent).toBe(capped.spent);
  });
});
