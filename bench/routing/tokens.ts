import { getEncoding } from "js-tiktoken";
import { openLibrary } from "../../src/index.js";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "../support/data.js";
import { mean, printTable } from "../support/measure.js";
import { documentsOf } from "../support/peers.js";

const data = dataFolder("tsx bench/routing/tokens.ts DATA_FOLDER");
const encoding = getEncoding("o200k_base");
const tokensOf = (text: string): number => encoding.encode(text, "all").length;
const total = (texts: readonly string[]): number => texts.reduce((sum, text) => sum + tokensOf(text), 0);

const rows = [];
for (const set of ["pm-skills", "zh-fastskills", "skillstore-prompts"]) {
  const skills = skillsOf(data, set);
  const library = await openLibrary({ skills: [writeLibrary(skills)], home: temporaryFolder() });
  const sent: number[] = [];
  const overBudget: number[] = [];
  for (const { query } of sample(queriesOf(data, set), 100)) {
    const { text, tokens } = await library.context(query, { record: false, wait: true });
    sent.push(tokensOf(text));
    if (sent.at(-1)! > tokens) overBudget.push(tokens);
  }
  await library.close();
  const documents = documentsOf(skills);
  const descriptions = total(documents.map(({ name, description }) => `- ${name}: ${description}\n`));
  const bodies = total(documents.map(({ body }) => body));
  rows.push([set, skills.length, Math.round(mean(sent)), descriptions, bodies, overBudget.length]);
}
printTable(
  "Tokens (o200k_base)",
  ["", "skills", "mean context", "every description", "every body", "contexts underestimated, of 100"],
  rows,
);
