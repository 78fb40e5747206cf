import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { exampleSkills, scratch } from "../../test/support/scratch.js";
import { programFiles } from "./program-files.js";

it("names the files of a copy that routes and stores on its own", () => {
  const copy = scratch();
  const files = programFiles();
  for (const { from, to } of files) cpSync(from, join(copy, to));
  const script = join(copy, "dist", "repertoire.cjs");
  const place = ["--skills", exampleSkills, "--home", scratch(), "--json"];
  const run = (...args) => JSON.parse(execFileSync(process.execPath, [script, ...args, ...place], { cwd: copy }));

  expect(run("route", "帮我建个模型预测销量").skills[0].name).toBe("math-modeling");
  expect(JSON.stringify(run("log"))).toContain("帮我建个模型预测销量");
  expect(files.filter(({ to }) => to.endsWith("onnxruntime_binding.node"))).toHaveLength(1);
});
