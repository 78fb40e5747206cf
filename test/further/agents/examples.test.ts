import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { feedbackAgent, feedbackFolder, modelServer } from "../../support/feedback-agent.js";
import { responsesServer } from "../../support/responses-api.js";
import { cli, projectRoot, scratch } from "../../support/scratch.js";

const examples = join(projectRoot, "examples", "agents");
const cases = ["ai-sdk", "openai-agents", "langchain", "openai", "openai-responses", "anthropic"].map((name) => [
  name,
  process.execPath,
  join(examples, `${name}.js`),
]);
// The suite's script installs the package beside AI SDK 7, with a Node that can run it.
const { AI_SDK_7: seven } = process.env;
if (seven) cases.push(["ai-sdk 7", join(seven, "node", "bin", "node"), join(seven, "app", "agents", "ai-sdk.js")]);

it.each(cases)("the %s example analyses the feedback", async (name, node, file) => {
  const early = { calls: [{ name: "write_file", input: { path: "report.md", content: "guess" } }] };
  const serve = name === "openai-responses" ? responsesServer : modelServer;
  const server = await serve((request) => (request.turns.length === 1 ? early : feedbackAgent(request)));
  const [cwd, home] = [feedbackFolder(), scratch()];
  const env = { PATH: process.env.PATH, HOME: home, REPERTOIRE_HOME: home, MODEL: "scripted", MODEL_URL: server.url };
  const { stdout } = await promisify(execFile)(node, [file], { cwd, env });

  expect(server.rejections).toEqual([]);
  expect(stdout).toContain("报告已写入");
  expect(server.requests[0].tools).toEqual(["read_file", "skill_control"]);
  expect(server.requests[1].turns.at(-1).text).toContain("It opens at step 4");
  expect(server.requests.at(-1).text.split("# Skill: user-feedback-analysis")).toHaveLength(2);
  expect(readFileSync(join(cwd, "report.md"), "utf8")).toContain("crashes");
  const { runs } = (await cli(["run", "list", "--home", home, "--json"])).json();
  expect(runs).toMatchObject([{ status: "succeeded", current_progress: { done: [1, 2, 3, 4] } }]);
});
