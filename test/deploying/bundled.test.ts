import { execFile } from "node:child_process";
import { chmodSync, cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import { lazy } from "../../src/base/lazy.js";
import { programFiles } from "../../src/install/program-files.js";
import { control, modelServer } from "../support/feedback-agent.js";
import { projectRoot, scratch, skill } from "../support/scratch.js";
import { talkSkills } from "../support/talk.js";
import { staticModel } from "../support/tiny-models.js";

// Its frontmatter, paths and traditional characters each need a library that is loaded on first use.
const pictures = {
  "pictures/SKILL.md": '---\nname: pictures\ndescription: &text >-\n  压缩图片。\npaths: ["*.png"]\n---\n压缩图片。\n',
};

const forecasts = skill("outlook", "Forecasts sales.");

function openToAll(files = {}, mode = 0o777) {
  const folder = scratch(files);
  chmodSync(folder, mode);
  onTestFinished(() => chmodSync(folder, 0o700));
  return folder;
}

const REQUIRE = 'import { createRequire as make } from "node:module"; const require = make(import.meta.url);';
const bundled = (format, banner) =>
  lazy(async () => {
    const entryPoints = [join(projectRoot, "test/support/bundled-app.js")];
    // esbuild warns of import.meta only outside node_modules, where dist lies here.
    const options = { bundle: true, platform: "node", format, banner, write: false, logLevel: "error" };
    return (await build({ entryPoints, ...options })).outputFiles[0].text;
  });

const everyFramework = ["byHand", "aiSdk", "langChain", "openAiAgents"];
const commonJs = { file: "app.cjs", code: bundled("cjs"), frameworks: everyFramework };
// The other two SDKs' own dependencies need `require`, which esbuild does not give an ES module.
const esModule = { file: "app.mjs", code: bundled("esm"), frameworks: ["byHand", "langChain"] };
const withRequire = { file: "app.mjs", code: bundled("esm", { js: REQUIRE }), frameworks: everyFramework };

/** Runs the bundle in a folder of its own, and checks that routing and the adapters work. */
async function runApp({ file, code, frameworks }, HOME, { withLibsql = false } = {}) {
  const cwd = openToAll({ [file]: await code() });
  const driver = withLibsql ? programFiles().filter(({ to }) => to.includes("libsql")) : [];
  for (const { from, to } of driver) cpSync(from, join(cwd, to));
  const server = await modelServer(({ turns }) =>
    turns.at(-1).role === "tool" ? "Done." : { calls: [control("advance", { step: 1 })] },
  );
  const args = [
    file,
    openToAll({ ...talkSkills, ...pictures, ...forecasts }),
    openToAll(staticModel),
    server.url,
    ...frameworks,
  ];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd, env: { HOME } });
  const result = JSON.parse(stdout);
  expect(stderr).toBe("");
  expect(result).toMatchObject({
    routed: ["pictures", "outlook"],
    text: expect.stringContaining("# Skill: invoices"),
    steps: Object.fromEntries(frameworks.map((name) => [name, 2])),
  });
  return result;
}

const all = (outcome) => ({ record: outcome, stats: outcome, run: outcome });

describe("an app that esbuild has bundled", () => {
  it.each(Object.entries({ commonJs, esModule, withRequire }))(
    "works with no node_modules, and says what needs the database: %s",
    async (_name, app) => {
      const { outcomes, notices } = await runApp(app, openToAll());
      expect(outcomes).toEqual(all("RepertoireError database.noDriver"));
      expect(notices.join("\n")).toMatch(/progress in memory.*Cannot find module 'libsql'/);
    },
  );

  it.each(Object.entries({ commonJs, esModule }))("stores, with libsql beside it: %s", async (_name, app) => {
    expect((await runApp(app, openToAll(), { withLibsql: true })).outcomes).toEqual(all("works"));
  });

  it.skipIf(process.platform === "win32").each([
    ["read-only", () => openToAll({}, 0o555)],
    ["closed", () => openToAll({}, 0o000)],
    ["missing", () => join(openToAll({}, 0o555), "nobody")],
    ["no folder", () => "/dev/null"],
  ])("does without a home that is %s", async (_name, home) => {
    const { outcomes } = await runApp(esModule, home(), { withLibsql: true });
    expect(outcomes).toEqual(all("RepertoireError database.readOnly"));
  });
});
