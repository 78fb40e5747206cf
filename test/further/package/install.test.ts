import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { exampleSkills, projectRoot, scratch } from "../../support/scratch.js";
import { appWith, megabytesOf, npm, run, tarball } from "./npm.js";

const MOST_MEGABYTES = 50;
const gitUrl = `git+${pathToFileURL(projectRoot)}`;

function expectToWork(command) {
  const place = scratch();
  const repertoire = (...args) => run(place, command, ...args, "--home", "home");
  expect(repertoire("route", "帮我建个模型预测销量", "--skills", exampleSkills)).toContain("math-modeling");
  expect(repertoire("demo")).toMatch(/no language model/i);
}

const program = `
import { compareVersions, openLibrary, type Proposal, type Routing } from "repertoire";
const library = await openLibrary({ skills: ["node_modules/repertoire/examples/skills"], home: "home" });
const routing: Routing = await library.route("帮我建个模型预测销量");
// @ts-expect-error: with a library's declarations missing, any input would do.
const wrong = () => library.route(5);
const reasonOf = (proposal: Proposal): string | undefined => proposal.reason;
await library.close();
const { verdict } = await compareVersions({
  tasks: ["a", "b", "c", "d", "e"],
  run: async (version) => Number(version === "candidate"),
});
console.log(routing.skills[0]?.name, verdict);
`;

const withFrameworks = `
import { Agent } from "@openai/agents";
import { gateway, generateText } from "ai";
import { createAgent } from "langchain";
import OpenAI from "openai";
import { openAiResponsesLoop, openLibrary } from "repertoire";
import { withSkills } from "repertoire/ai-sdk";
import { skillsMiddleware } from "repertoire/langchain";
import { withSkills as agentWithSkills } from "repertoire/openai-agents";
const model = gateway("openai/gpt-5.6");
const library = await openLibrary({ embeddingModel: gateway.embeddingModel("openai/text-embedding-3-small") });
await library.ask("hello", { model });
const conversation = await library.conversation();
await generateText({ ...withSkills(conversation, { model }), prompt: "hello" });
createAgent({ model: "gpt-5.6", middleware: [skillsMiddleware(conversation)] });
const agent: Agent = agentWithSkills(conversation, new Agent({ name: "Clerk" }));
const loop = openAiResponsesLoop(conversation);
const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: "hello" }];
const { output } = await new OpenAI().responses.create({ model: "gpt-5.6", ...(await loop.request(input)) });
input.push(...(await loop.answer(output)));
`;

function compile(app, ...args) {
  const options = ["--strict", "--module", "nodenext", "--target", "es2023", "--types", "node"];
  try {
    return run(app, join(projectRoot, "node_modules/.bin/tsc"), ...options, ...args);
  } catch (error) {
    return error.stdout;
  }
}

describe("the installed package", { timeout: 900_000 }, () => {
  it.each(Object.entries({ "a tarball": tarball, "a git URL": gitUrl }))(
    "is light and works, from %s",
    (_name, source) => {
      const { app, command } = appWith(source, { "main.ts": program });
      expect(megabytesOf(join(app, "node_modules"))).toBeLessThan(MOST_MEGABYTES);
      expectToWork(command);
      const shipped = (path) => readFileSync(join(app, "node_modules/repertoire/dist", path), "utf8");
      expect(shipped("web/index.html")).toContain("<script");
      for (const name of ["ai", "kysely", "react", "zod"])
        expect(shipped("THIRD-PARTY-LICENSES.md")).toContain(`## ${name} `);

      npm(app, "install", "@types/node@20");
      expect(compile(app, "main.ts")).toBe("");
      expect(run(app, process.execPath, "main.js")).toBe("math-modeling accept\n");
      // There `__filename` is a global that names no file.
      expect(run(app, process.execPath, "-e", 'import("./main.js")')).toBe("math-modeling accept\n");
    },
  );

  it("is light and works, installed globally from a tarball", () => {
    const prefix = scratch();
    npm(scratch(), "install", "--global", tarball, "--prefix", prefix);
    expect(megabytesOf(prefix)).toBeLessThan(MOST_MEGABYTES);
    expectToWork(join(prefix, "bin/repertoire"));
  });

  it("is light and outlasts the fresh clone that it was installed from", () => {
    const [clone, prefix] = [scratch(), scratch()];
    run(clone, "git", "clone", projectRoot, ".");
    npm(clone, "install", "--global", "--install-links", ".", "--prefix", prefix);
    rmSync(clone, { recursive: true });
    expect(megabytesOf(prefix)).toBeLessThan(MOST_MEGABYTES);
    expectToWork(join(prefix, "bin/repertoire"));
  });

  it("is light and works, linked globally to a fresh clone", () => {
    const [clone, prefix] = [scratch(), scratch()];
    run(clone, "git", "clone", projectRoot, ".");
    npm(clone, "install", "--global", ".", "--prefix", prefix);
    expect(megabytesOf(prefix, join(clone, "node_modules"), join(clone, "dist"))).toBeLessThan(MOST_MEGABYTES);
    expect(run(clone, "git", "status", "--short")).toBe("");
    expectToWork(join(prefix, "bin/repertoire"));
  });

  it("has types that fit the user's own frameworks, and bundles without a warning", async () => {
    const { app } = appWith(tarball, { "agent.ts": withFrameworks, "app.js": 'import "repertoire";' });
    npm(
      app,
      "install",
      "@types/node@20",
      "ai@6",
      "langchain@1",
      "@langchain/core@1",
      "@openai/agents",
      "openai@6",
      "zod@4",
    );
    // These frameworks' own declarations do not pass without it.
    expect(compile(app, "--skipLibCheck", "--noEmit", "agent.ts")).toBe("");
    const options = { entryPoints: [join(app, "app.js")], bundle: true, platform: "node", write: false };
    expect((await build(options)).warnings).toEqual([]);
  });
});
