import { expect, it, onTestFinished } from "vitest";
import { InvalidInputError, openLibrary } from "../../src/index.js";
import { cli, scratch, skill } from "../support/scratch.js";
import { client } from "../support/serve.js";

const [long, longest] = ["s".repeat(300), "s".repeat(200)];

const call = {
  route: [["route", "merge pdf"], { request: "merge pdf" }, (library, options) => library.route("merge pdf", options)],
  context: [["context", "pdf"], { request: "pdf" }, (library, options) => library.context("pdf", options)],
  "runs/start": [["run", "start", "pdf"], { skill: "pdf" }, (library, options) => library.runs.start("pdf", options)],
  "runs/list": [["run", "list"], {}, (library, options) => library.runs.list(options)],
  failures: [["failures"], {}, (library, options) => library.failures(options)],
  "tokens/create": [
    ["token", "create", "ci"],
    { name: "ci" },
    (library, options) => library.tokens.create("ci", options),
  ],
};

async function doors() {
  const [skills, home] = [scratch(skill("pdf", "Merge and split PDF documents.")), scratch()];
  const library = await openLibrary({ skills: [skills], home });
  const server = await library.serve({ port: 0 });
  onTestFinished(() => server.close().then(library.close));
  return { library, http: client(server.url, server.token), where: ["--skills", skills, "--home", home] };
}

it.each([
  ["route", "k", 500, "must be a whole number from 1 to 50"],
  ["route", "k", 1.5, "must be a whole number from 1 to 50"],
  ["route", "k", "many", "must be a whole number from 1 to 50"],
  ["route", "k", 50, undefined],
  ["route", "session", long, "must have at most 200 characters"],
  ["context", "k", 0, "must be a whole number from 1 to 50"],
  ["context", "budget", -1, "must be a whole number from 0 up"],
  ["context", "session", long, "must have at most 200 characters"],
  ["context", "session", longest, undefined],
  ["runs/start", "session", long, "must have at most 200 characters"],
  ["runs/start", "session", longest, undefined],
  ["runs/list", "limit", 1_001, "must be a whole number from 1 to 1000"],
  ["failures", "days", 0.5, undefined],
  ["tokens/create", "role", "owner", "must be one of agent, reviewer, admin"],
])("holds %s's %s to one rule at every door (case %#)", async (name, field, value, problem) => {
  const { library, http, where } = await doors();
  const [words, input, method] = call[name];
  const flag = field.length === 1 ? `-${field}` : `--${field}`;
  const typed = await cli([...words, flag, String(value), ...where]);
  const served = await http(`/api/${name}`, { ...input, [field]: value });
  const called = await method(library, { [field]: value }).catch((error) => error);

  expect([typed.code, served.status]).toEqual(problem ? [2, 400] : [0, 200]);
  expect(called instanceof InvalidInputError).toBe(Boolean(problem));
  if (!problem) return;
  expect(typed.stderr).toBe(`error: ${flag} ${problem}.\n`);
  for (const error of [served.json.error, called]) {
    expect(error).toMatchObject({ kind: "invalid", message: `"${field}" ${problem}.`, issues: [{ field, problem }] });
  }
});

it("holds a batch, and the setting that hooks route by, to the same limit on k", async () => {
  const where = ["--skills", scratch(), "--home", scratch()];
  const batch = (k) => cli(["route", "--batch", "-", "-k", k, ...where], { input: '{"query": "pdf"}' });
  const set = (k) => cli(["settings", "k", k, ...where]);
  for (const attempt of [batch, set]) expect([(await attempt("51")).code, (await attempt("50")).code]).toEqual([2, 0]);
});

it("takes the options that tune routing from the library alone", async () => {
  const { library, http } = await doors();
  await expect(library.route("pdf", { channel: "none" })).rejects.toThrow("keywords, vectors");
  expect((await http("/api/route", { request: "pdf", channel: "none" })).status).toBe(200);
});
