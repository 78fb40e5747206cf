import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { resolveEnvironment } from "../../../src/base/settings/environment.js";
import { dot, unit } from "../../../src/load/vectors/arithmetic.js";
import { pullEmbeddingModel } from "../../../src/models/embedding-model.js";
import { findEmbedder } from "../../../src/models/find-embedder.js";
import { Prepared } from "../../../src/models/prepared.js";
import { openTokenizer } from "../../../src/models/tokenizer.js";
import { cli, exampleSkills, scratch, skill, workspaceOn } from "../../support/scratch.js";

const home = mkdtempSync(join(tmpdir(), "repertoire-model-"));
const environment = resolveEnvironment({ home });
let folder: string;

beforeAll(async () => {
  ({ folder } = await pullEmbeddingModel(environment));
}, 240_000);
afterAll(() => rmSync(home, { recursive: true, force: true }));

it("gives the cosines that the model's card prints, within 8-bit rounding", async () => {
  const embedder = await findEmbedder(environment).open();
  const texts = [
    "What is the tallest mountain in Japan?",
    "Wer hat das Lied Achy Breaky Heart geschrieben?",
    "富士山は、静岡県と山梨県にまたがる活火山で、標高3776.12 mで日本最高峰の独立峰である。",
  ];
  const [mountain, song, fuji] = (await embedder.embed(texts, "query")).map(unit);
  await embedder.close();
  expect(Math.abs(dot(mountain, fuji) - 0.8869)).toBeLessThan(0.015);
  expect(Math.abs(dot(song, fuji) - 0.6792)).toBeLessThan(0.015);
});

it("tokenizes from packed tables as from the whole vocabulary", () => {
  const file = join(folder, "tokenizer.json");
  const text = `${readFileSync(join(exampleSkills, "math-modeling", "SKILL.md"), "utf8")} naïve 😀 it's\r\n\tСкилл`;
  const whole = new Tokenizer(JSON.parse(readFileSync(file, "utf8")), {});
  expect(openTokenizer(file, new Prepared(scratch())).framed(text, 1e6)).toEqual(whole.encode(text).ids);
});

describe("routing", () => {
  const library = {
    ...skill("pdf-tools", "Merges, splits and rotates PDF documents."),
    ...skill("flight-search", "Finds and books airline tickets."),
    ...skill("sql-tuning", "Speeds up slow database queries with indexes."),
    ...skill("expense-claims", "填写差旅费用报销单并核对发票。"),
    ...skill("unit-tests", "Writes unit tests for a function or a module."),
  };

  it.each([
    ["帮我订一张去上海的机票", ["flight-search"]],
    ["数据库查询太慢了，怎么优化", ["sql-tuning"]],
    ["I need to get reimbursed for my business trip", ["expense-claims"]],
    ["给这个函数补上单元测试，另外把两个PDF合并", ["pdf-tools", "unit-tests"]],
    ["你今天过得怎么样", []],
    ["who painted the Night Watch?", []],
  ])("%s", async (request, expected) => {
    const { skills } = await workspaceOn(scratch(library), { home }).router.route(request);
    // A close runner-up may load behind the right skills.
    const leading = skills.slice(0, expected.length || 1).map(({ name }) => name);
    expect(leading.sort()).toEqual(expected);
  });

  it("ranks by meaning a request that sounds like small talk and shares no word with its skill", async () => {
    const { router } = workspaceOn(scratch(library), { home });
    expect((await router.route("get me on a plane to Lisbon on Friday")).candidates[0].name).toBe("flight-search");
  });

  it("works through the command", async () => {
    const routed = await cli([
      "route",
      "what are customers unhappy about?",
      "--skills",
      exampleSkills,
      "--home",
      home,
      "--json",
    ]);
    expect(routed.json().skills[0].name).toBe("user-feedback-analysis");
  });
});
