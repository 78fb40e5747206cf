import { appendFileSync, chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { call } from "../support/history.js";
import { startModelServer } from "../support/model-server.js";
import { cli, scratch, skill, workspaceOn } from "../support/scratch.js";
import { jsonLines } from "../support/transcripts.js";

// The model is scripted: this tests what is asked, checked and kept, and not how good examples are.

const files = {
  ...skill("pdf-merge", "Merges PDF files into one: concatenates chapters, appends invoices, binds scans."),
  ...skill("pdf-split", "Splits PDF files into pages.", { body: "Log in with password=hunter2!x first." }),
  ...skill("deploy", "Deploys the site.", { "disable-model-invocation": true }),
};
const many = (count) => Object.assign({}, ...Array.from({ length: count }, (_, n) => skill(`s${n}`, `Does job ${n}.`)));

const askedIn = (prompt) => prompt.split("The skills:\n")[1].split("\n").map(JSON.parse);
const examplesFor = (name) => ({
  skill: name,
  requests: [`first ${name}`, `second ${name}`, `第一个 ${name}`, `第二个 ${name}`],
  near: [`not quite ${name}`],
});
const answerAll = ({ text }) =>
  askedIn(text)
    .map(({ skill }) => JSON.stringify(examplesFor(skill)))
    .join("\n");

async function withModel(script, skills = files) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  const folder = scratch(skills);
  const workspace = workspaceOn(folder, { settings: { model: "scripted", modelUrl: server.url } });
  const teach = (options) => call(workspace, "teach", { yes: true, ...options });
  return { folder, workspace, teach, asked: () => server.requests.map(({ text }) => askedIn(text)) };
}

it("estimates first, and then asks once about each text of a skill, beside its neighbours", async () => {
  const { folder, workspace, teach, asked } = await withModel(answerAll);
  expect(await teach({ yes: false })).toMatchObject({ estimate: { skills: 2, calls: 1 }, taught: [] });
  expect(asked()).toEqual([]);

  expect((await teach()).taught).toEqual([
    { skill: "pdf-merge", requests: 4, near: 1 },
    { skill: "pdf-split", requests: 4, near: 1 },
  ]);
  expect(asked()[0][1]).toMatchObject({
    opening: expect.not.stringContaining("hunter2"),
    neighbours: [{ name: "pdf-merge" }],
  });
  expect((await teach()).estimate.skills).toBe(0);
  appendFileSync(join(folder, "pdf-split/SKILL.md"), "Check the result.\n");
  workspace.catalog.invalidate();
  expect((await teach()).taught).toMatchObject([{ skill: "pdf-split" }]);
  expect((await teach({ skills: ["pdf-merge"], again: true })).taught).toHaveLength(1);
  expect(await call(workspace, "forget", { all: true })).toMatchObject({ examples: 0 });
});

it("stays under its cap, and goes on from there the next time", async () => {
  const { teach } = await withModel(answerAll, many(20));
  const first = await teach({ budget: 8_000 });
  expect(first.estimate.tokens).toBeLessThanOrEqual(8_000);
  expect([first.taught.length > 8, first.taught.length + first.left]).toEqual([true, 20]);
  expect((await teach()).taught).toHaveLength(first.left);
  expect(await teach({ budget: 10, again: true })).toMatchObject({ taught: [], left: 20 });
});

it("keeps the usable part of an answer, and asks once more about the rest", async () => {
  const english = JSON.stringify({ skill: "pdf-split", requests: ["a", "b", "c", "d"] });
  const wrapped = `<think>{</think>\n\`\`\`json\n${JSON.stringify([examplesFor("pdf-merge"), examplesFor("deploy")], null, 2)}\n\`\`\``;
  const { teach, asked } = await withModel([wrapped, `Here you are:\n${english}`]);
  expect(await teach()).toMatchObject({
    taught: [{ skill: "pdf-merge" }],
    problems: [expect.stringContaining("for pdf-split")],
  });
  expect(asked().map(({ length }) => length)).toEqual([2, 1]);
});

it("keeps what it got when it is stopped", async () => {
  const stop = new AbortController();
  const { workspace, teach } = await withModel(
    (request) => (askedIn(request.text)[0].skill === "s0" ? answerAll(request) : new Promise(() => undefined)),
    many(20),
  );
  const stopping = { ...workspace, progress: ({ activity }) => activity.code === "teach.teaching" && stop.abort() };
  await expect(call(stopping, "teach", { yes: true, signal: stop.signal })).rejects.toThrow(/abort/i);
  expect((await teach({ yes: false })).estimate.skills).toBe(12);
});

it.skipIf(process.platform === "win32")("asks the user's coding agent, but not without a yes", async () => {
  const reply = JSON.stringify({ result: jsonLines([examplesFor("pdf-merge"), examplesFor("pdf-split")]) });
  const bin = scratch({ claude: `#!${process.execPath}\nconsole.log(${JSON.stringify(reply)})\n` });
  chmodSync(join(bin, "claude"), 0o755);
  const teach = ["teach", "--skills", scratch(files), "--home", scratch()];
  const env = { PATH: [bin, scratch()].join(delimiter) };
  expect(await cli(teach, { env: { PATH: scratch() } })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--questions"),
  });
  expect(await cli(teach, { env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Claude Code .* tokens.*\n.*--yes/),
  });
  expect(await cli([...teach, "--yes"], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Taught 2 skills"),
  });
});

it("hands out its questions and takes the answers, which route, test and show confused pairs", async () => {
  const place = ["--skills", scratch(files), "--home", scratch()];
  const run = (words, input) => cli([...words, ...place, "--json"], { input });
  expect((await run(["teach", "--questions"])).json()).toMatchObject({
    questions: [{ skills: ["pdf-merge", "pdf-split"] }],
  });

  const answers = [
    {
      skill: "PDF merge",
      requests: ["staple the handouts together", "把讲义订在一起，谢谢"],
      near: ["merge my branch"],
    },
    { skill: "pdf-split", requests: ["merges pdf files", "merge into one", "merge these files into one"] },
    { skill: "ghost", requests: ["boo"] },
    { skill: "pdf-split", request: "misspelt" },
  ];
  const taken = await run(["teach", "--from", "-"], jsonLines(answers));
  expect([taken.code, taken.json().taught.length]).toEqual([1, 2]);
  expect(taken.stderr).toMatch(/line 3: No skill is named "ghost".*\n.*line 4: "requests" must be/);
  expect((await run(["route", "staple these handouts together"])).json().skills[0].name).toBe("pdf-merge");
  expect((await run(["teach", "--questions"])).json().questions).toEqual([]);

  // Held out, nothing else finds these two.
  const { requests, misses } = (await run(["eval", "--examples", "--skill", "pdf-merge"])).json();
  expect([requests, misses.map(({ query }) => query)]).toEqual([3, expect.arrayContaining(answers[0].requests)]);
  const confused = { skill: "pdf-split", requests: ["concatenate chapters", "append invoices", "bind scans"] };
  await run(["teach", "--from", "-"], `\`\`\`jsonl\n${jsonLines([confused])}\`\`\`\n`);
  expect((await run(["doctor"])).json().advice).toContainEqual(
    expect.objectContaining({ check: "confused", skill: "pdf-split", message: expect.stringContaining("pdf-merge") }),
  );
});
