import { parse } from "yaml";
import { defaultSettings } from "../src/base/settings/settings.js";
import { SimilarityIndex } from "../src/evolve/quality/duplicates.js";
import { isVague } from "../src/evolve/quality/vagueness.js";
import { openLibrary } from "../src/index.js";
import { outlineSkill } from "../src/skill/outline.js";
import { parseSkill } from "../src/skill/parse-skill.js";
import { dataFolder, sample, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { percent, printTable, withTimes } from "./support/measure.js";

const pool = skillsOf(dataFolder("npx tsx bench/loading.ts <routing data folder>"), "pool");

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[Result, number]> {
  const { result, cpu } = await withTimes(work);
  return [result, cpu / 1_000];
}

function readsStrictly(text: string): boolean {
  try {
    return Boolean(parse(/^---\r?\n(.*?)\r?\n---/s.exec(text)![1]!, { logLevel: "error" }).description);
  } catch {
    return false;
  }
}

const [parsed, parseSeconds] = await timed(() => pool.map(({ id, skill_md }) => parseSkill(skill_md, id)));
const [strict, strictSeconds] = await timed(() => pool.filter(({ skill_md }) => readsStrictly(skill_md)));
printTable(
  "Reading frontmatter",
  ["reader", "files read", "CPU seconds"],
  [
    ["Repertoire", parsed.length, parseSeconds],
    ["the yaml package", strict.length, strictSeconds],
  ],
);

const [outlines, outlineSeconds] = await timed(() => parsed.map(({ body }) => outlineSkill(body).form));
printTable(
  `Steps (${outlineSeconds.toFixed(1)} CPU seconds)`,
  ["form", "% of skills"],
  ["list", "headings", "whole"].map((form) => [form, percent(outlines.map((found) => found === form))]),
);

const texts = parsed.map(({ fields, body }) => ({ description: fields.description, body }));
const index = new SimilarityIndex();
for (const text of texts) index.add(text);
const withoutEvery = (nth: number, text: string): string =>
  text
    .split(" ")
    .filter((_, at) => at % nth !== nth - 1)
    .join(" ");
const copies: Record<string, (text: (typeof texts)[number]) => (typeof texts)[number]> = {
  "an exact copy": (text) => text,
  "its body under another description": ({ body }) => ({ description: "A fresh wording.", body }),
  "its description over a stub": ({ description }) => ({ description, body: "Do it." }),
  "every fourth word dropped": ({ description, body }) => ({
    description: withoutEvery(4, description),
    body: withoutEvery(4, body),
  }),
};
const originals = sample([...texts.keys()], 500);
const isFound = (original: number, copy: (typeof texts)[number]): boolean =>
  index
    .nearest(copy)
    .some(({ position, similarity }) => position === original && similarity >= defaultSettings.duplicateSimilarity);
printTable(
  "Copies traced to their original",
  ["copy", "% found"],
  Object.entries(copies).map(([name, copy]) => [name, percent(originals.map((at) => isFound(at, copy(texts[at]!))))]),
);
console.log(`\nVague descriptions: ${texts.filter((text) => isVague(text, defaultSettings)).length}`);

const rows: number[][] = [];
for (const size of [1_000, pool.length]) {
  const library = await openLibrary({ skills: [writeLibrary(sample(pool, size))], home: temporaryFolder() });
  const [{ skills, findings }, seconds] = await timed(() => library.doctor());
  rows.push([size, skills, findings.filter(({ check }) => check === "near-duplicate").length, seconds]);
  await library.close();
}
printTable("doctor", ["files", "skills loaded", "with a near-duplicate", "CPU seconds"], rows);
