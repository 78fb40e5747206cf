import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { getEncoding } from "js-tiktoken";
import { seededRandom } from "../../src/base/random.js";
import { type Played, play } from "../support/conversations.js";
import { dataFolder, readRows, sample, shuffled, workFolder } from "../support/data.js";
import { mean, percent, printTable } from "../support/measure.js";
import { documentsOf } from "../support/peers.js";
import { librarySkills } from "../support/real-prompts.js";

// Which skill does a language model end with, given a full listing, names alone, or what the hook added?
// This writes `choice-<way>.md` to the work folder. Put a model's answers beside each as `.jsonl`, and run it again.

const data = dataFolder("tsx bench/routing/agent-choice.ts DATA_FOLDER WORK_FOLDER_OF_FIT");
const work = workFolder();
const PROMPT_CHARACTERS = 1_200;
const EARLIER_PROMPTS = 2;
const INSTRUCTION = `You are a coding agent. Each numbered case is a separate conversation. Decide for its last prompt alone \
whether you would use one of the skills that this case shows you, and which. Most prompts need none. \
Answer with one line a case: {"case": 1, "skill": "name"}, or {"case": 1, "skill": null}.`;

const encoding = getEncoding("o200k_base");
const tokensOf = (text: string): number => encoding.encode(text, "all").length;
const skills = documentsOf(librarySkills(data, "public"));
const played = await play(data, work, { library: "public" }, true);
const needsSkill = ({ expected }: Played): boolean => expected.length > 0;
const cases = shuffled(
  [
    ...sample(played.filter(needsSkill), 100),
    ...sample(
      played.filter((row) => !needsSkill(row)),
      50,
    ),
  ],
  seededRandom(1),
);

const upTo = (row: Played): Played[] =>
  played.slice(0, played.indexOf(row) + 1).filter(({ conversation }) => conversation === row.conversation);
const ways: Record<string, { readonly listing: string; readonly added?: (row: Played) => string }> = {
  listing: { listing: skills.map(({ name, description }) => `- ${name}: ${description}`).join("\n") },
  names: { listing: skills.map(({ name }) => `- ${name}`).join("\n") },
  repertoire: {
    listing: "",
    added: (row) =>
      upTo(row)
        .flatMap(({ opening, text }) => [opening, text].filter(Boolean))
        .join("\n"),
  },
};

const rows: (string | number)[][] = [];
for (const [way, { listing, added }] of Object.entries(ways)) {
  const questions = cases.map((row, at) => {
    const prompts = upTo(row).slice(-1 - EARLIER_PROMPTS);
    const typed = prompts.map(({ query }) => `<prompt>${query.slice(0, PROMPT_CHARACTERS)}</prompt>`);
    return [`## Case ${at + 1}`, ...(added ? [`<skills>\n${added(row)}\n</skills>`] : []), ...typed].join("\n");
  });
  const shared = listing && `Every case shows you these skills:\n${listing}`;
  writeFileSync(join(work, `choice-${way}.md`), `${[INSTRUCTION, shared, ...questions].join("\n\n")}\n`);

  const file = join(work, `choice-${way}.jsonl`);
  if (!existsSync(file)) continue;
  const answers = new Map(readRows<{ case: number; skill: string | null }>(file).map((row) => [row.case, row.skill]));
  const ended = cases.map((row, at) => {
    // All cases stand in one file, so a skill that only another case showed counts as none.
    const skill = skills.find(({ id, name }) => name === answers.get(at + 1) && (!added || row.known.includes(id)));
    const isPasted = added && upTo(row).some(({ pasted }) => skill && pasted.includes(skill.id));
    return {
      ...row,
      id: skill?.id,
      shown: tokensOf(added?.(row) ?? listing),
      body: skill && !isPasted ? tokensOf(skill.body) : 0,
    };
  });
  rows.push([
    way,
    percent(ended.filter((_, at) => needsSkill(cases[at]!)).map(({ id, expected }) => expected.includes(id ?? ""))),
    percent(
      ended.map(({ id, expected, acceptable }) => id !== undefined && ![...expected, ...acceptable].includes(id)),
    ),
    Math.round(mean(ended.map(({ shown }) => shown))),
    Math.round(mean(ended.map(({ shown, body }) => shown + body))),
  ]);
}
printTable(
  "150 real prompts, 100 of which need a skill",
  ["", "right skill, %", "wrong skill, %", "tokens before choosing", "with the skill that was loaded"],
  rows,
);
