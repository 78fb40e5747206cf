import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, exampleSkills, inTerminal, scratch, skill } from "../support/scratch.js";

const on = (skills) => ["--skills", skills, "--home", scratch()];

it.each([
  ["帮我建个模型预测销量", "math-modeling"],
  ["分析 feedback.csv 里的用户反馈", "user-feedback-analysis"],
  ["write release notes for version 2", "release-notes"],
  ["tell me a joke about penguins", undefined],
])("routes %s over the examples", async (request, expected) => {
  const { code, json } = await cli(["route", request, "--json", ...on(exampleSkills)]);
  expect([code, json().skills[0]?.name]).toEqual([0, expected]);
});

it("prints a context with the residents first", async () => {
  const { text, tokens, skills } = (
    await cli(["context", "帮我建个模型预测销量", "--json", ...on(exampleSkills)])
  ).json();
  expect(skills.slice(0, 3)).toEqual(["report-writing", "requirements-analysis", "math-modeling"]);
  expect(text).toContain("# Skill: math-modeling");
  expect(tokens).toBeLessThanOrEqual(8_000);
});

it("counts a request as use when a program reads the answer, and not when a person tries it", async () => {
  const [where, env] = [on(exampleSkills), inTerminal()];
  const counted = async () => (await cli(["stats", "--json", ...where])).json().requests;
  for (const name of ["route", "context"]) await cli([name, "预测销量", ...where], { env });
  expect((await cli(["route", "hello", ...where], { env })).stdout).toContain("repertoire mark");
  expect(await counted()).toBe(0);
  await cli(["route", "预测销量", ...where]);
  expect(await counted()).toBe(1);
});

it("routes a batch, line for line", async () => {
  const input = '\uFEFF{"id":"a","query":"预测销量"}\r\n\r\n{"id":7,"query":"hello"}\r\n';
  const { stdout } = await cli(["route", "--batch", "-", ...on(exampleSkills)], { input });
  const lines = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.map(({ id, skills }) => [id, skills[0]?.name])).toEqual([
    ["a", "math-modeling"],
    [7, undefined],
  ]);
});

it("lists the good skills beside a broken one, with no terminal escapes", async () => {
  const folder = scratch({ ...skill("loud", "Rings \u001b[2J the bell."), "empty/SKILL.md": "" });
  const { code, stdout, stderr } = await cli(["list", ...on(folder)]);
  expect([code, stdout.includes("\u001b"), stdout.includes("loud")]).toEqual([0, false, true]);
  expect(stderr).toContain(join(folder, "empty", "SKILL.md"));
});

it.each([[["route"]], [["route", "x", "-k", "0"]], [["context", "x", "--budget", "lots"]], [["frobnicate"]]])(
  "exits with 2 on the wrong call %j",
  async (args) => {
    const { code, stdout, stderr } = await cli([...args, ...on(exampleSkills)]);
    expect([code, stdout, stderr]).toEqual([2, "", expect.stringMatching(/^error: /)]);
  },
);
