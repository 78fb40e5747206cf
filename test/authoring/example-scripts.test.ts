import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { exampleSkills, projectRoot, scratch } from "../support/scratch.js";

const sample = (name) => join(projectRoot, "examples", name);
const has = (program) => spawnSync(program, ["--version"]).status === 0;

function run(cwd, script, ...args) {
  const program = script.endsWith(".py") ? "python3" : process.execPath;
  return execFileSync(program, [join(exampleSkills, script), ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

describe("user-feedback-analysis", () => {
  function report(steps, file = sample("feedback.csv")) {
    const folder = scratch();
    for (const step of steps) run(folder, `user-feedback-analysis/scripts/${step}.mjs`, file);
    run(folder, "user-feedback-analysis/scripts/report.mjs");
    return readFileSync(join(folder, "report.md"), "utf8");
  }

  it("reports the negative feedback in both languages, and sets the uncertain apart", () => {
    const [, negative, uncertain] = report(["sentiment", "cluster"]).split(/## Negative|## Uncertain/);
    for (const words of ["crashes", "闪退", "not helpful"]) expect(negative).toContain(words);
    expect(negative).not.toContain("love");
    expect(uncertain).toContain("Great design, but");
  });

  it("misses the negative feedback without its sentiment step", () => {
    expect(report(["cluster"])).not.toMatch(/crashes|闪退/);
  });

  it("reads a spreadsheet's export", () => {
    const folder = scratch({ "a.csv": '\uFEFF评论;id\r\n"Slow; ""very""\r\nslow";1\r\n\r\n' });
    expect(report(["sentiment", "cluster"], join(folder, "a.csv"))).toContain('- Slow; "very" slow');
  });
});

it("groups a log's errors", () => {
  const folder = scratch({ "a.log": "ok\n1 ERROR disk full\n2 ERROR timeout 31\n3 ERROR timeout 7\n" });
  expect(JSON.parse(run(folder, "log-triage/scripts/group_errors.mjs", "a.log"))).toMatchObject({
    earliest: { first: 2 },
    frequent: [{ count: 2, first: 3, last: 4 }, { count: 1 }],
  });
});

it.runIf(has("git"))("groups the commits since the last tag", () => {
  const cwd = scratch();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], { cwd });
  git("init", "-q");
  git("commit", "--allow-empty", "-m", "Add old");
  git("tag", "v1");
  for (const subject of ["修复登录", "feat!: drop v1"]) git("commit", "--allow-empty", "-m", subject);
  expect(run(cwd, "release-notes/scripts/commits.mjs")).toMatch(/^2 commits.*Breaking.*drop v1.*Fixes.*修复登录/s);
});

describe.runIf(has("python3"))("the Python scripts", () => {
  it("finds the season in the sample sales", () => {
    const args = [sample("sales.csv"), "--column", "sales", "--season", "12"];
    const { model, forecast } = JSON.parse(run(scratch(), "math-modeling/scripts/forecast.py", ...args));
    expect(model).toBe("seasonal-trend");
    expect(Math.abs(forecast[0].value - 272)).toBeLessThan(8);
  });

  it("forecasts the same from an export with a title, a total and the newest month first", () => {
    const [, ...rows] = readFileSync(sample("sales.csv"), "utf8").trim().split("\n");
    const lines = ["Report", "Month,Sales", ...rows.reverse(), "Total,8800"];
    const folder = scratch({ "a.csv": lines.join("\r\n").replaceAll(",", ";") });
    const forecast = (file) => run(folder, "math-modeling/scripts/forecast.py", file, "--column", "sales");
    expect(forecast("a.csv")).toBe(forecast(sample("sales.csv")));
  });

  it("cleans a table, and never writes over a file", () => {
    const folder = scratch({ "a.csv": "id;n\n1; 5\n1;5\n\n2;6\n3;\n4;5\n5;7\n6;900\n" });
    expect(JSON.parse(run(folder, "data-cleaning/scripts/clean.py", "a.csv", "b.csv"))).toMatchObject({
      duplicates_dropped: 1,
      columns: { n: { missing: 1, outliers: [900] } },
    });
    expect(() => run(folder, "data-cleaning/scripts/clean.py", "a.csv", "a.csv")).toThrow(/exists/);
  });
});
