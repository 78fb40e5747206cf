import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { projectRoot, scratch } from "../../support/scratch.js";

const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

const sources = {
  "a tarball": () => {
    const folder = scratch();
    run(projectRoot, "npm", "pack", "--pack-destination", folder);
    return join(folder, readdirSync(folder)[0]);
  },
  "a git URL": () => `git+${pathToFileURL(projectRoot)}`,
};

const program = `
import { compareVersions, openLibrary, type Routing } from "repertoire";
const library = await openLibrary({ skills: ["node_modules/repertoire/examples/skills"], home: "home" });
const routing: Routing = await library.route("帮我建个模型预测销量");
await library.close();
const { verdict } = await compareVersions({
  tasks: ["a", "b", "c", "d", "e"],
  run: async (version) => Number(version === "candidate"),
});
console.log(routing.skills[0]?.name, verdict);
`;

it.each(Object.keys(sources))("works outside the checkout, installed from %s", { timeout: 900_000 }, (source) => {
  const app = scratch({ "package.json": '{"type": "module", "private": true}', "main.ts": program });
  run(app, "npm", "install", "--no-audit", "--no-fund", sources[source](), "@types/node@20");
  const repertoire = (...args) => run(app, join(app, "node_modules/.bin/repertoire"), ...args, "--home", "home");

  const skills = "node_modules/repertoire/examples/skills";
  expect(repertoire("route", "帮我建个模型预测销量", "--skills", skills)).toContain("math-modeling");
  expect(repertoire("demo")).toMatch(/no language model/i);
  expect(readFileSync(join(app, "node_modules/repertoire/dist/web/index.html"), "utf8")).toContain("<script");

  const options = ["--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  run(app, join(projectRoot, "node_modules/.bin/tsc"), ...options, "main.ts");
  expect(run(app, process.execPath, "main.js")).toBe("math-modeling accept\n");
});
