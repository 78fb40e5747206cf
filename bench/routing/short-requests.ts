import { batchesOf } from "../../src/base/collections.js";
import { seededRandom } from "../../src/base/random.js";
import { dataFolder, type SkillText, shuffled, workFolder } from "../support/data.js";
import { type Heard, openHook } from "../support/hook.js";
import { percent, printTable } from "../support/measure.js";
import { librarySkills, ownRows, type Prompt } from "../support/real-prompts.js";

const data = dataFolder("tsx bench/routing/short-requests.ts DATA_FOLDER [WORK_FOLDER]");
const work = workFolder();
const requests = ownRows<Prompt>("short-unseen.jsonl");
const unseen = librarySkills(data, "unseen");

async function hear(skills: readonly SkillText[], withVectors: boolean): Promise<(Prompt & Heard)[]> {
  const hook = await openHook({ skills, work, withVectors });
  const present = (ids: readonly string[]): string[] => ids.filter((id) => skills.some((skill) => skill.id === id));
  const heard: (Prompt & Heard)[] = [];
  // No conversation is started, so no standing offer helps.
  for (const [at, request] of requests.entries()) {
    const labels = { expected: present(request.expected), acceptable: present(request.acceptable) };
    heard.push({ ...request, ...labels, ...(await hook.prompt(`${at}`, request.query)) });
  }
  await hook.close();
  return heard;
}

const rows: (string | number)[][] = [];
for (const size of [unseen.length, 7]) {
  for (const withVectors of [true, false]) {
    const heard: (Prompt & Heard)[] = [];
    for (const skills of batchesOf(shuffled(unseen, seededRandom(1)), size))
      heard.push(...(await hear(skills, withVectors)));
    const needing = heard.filter(({ expected }) => expected.length > 0);
    const unfit = heard.filter(({ expected, acceptable }) => expected.length + acceptable.length === 0);
    rows.push([
      `${size} skills at a time, ${withVectors ? "vectors" : "keywords"}`,
      percent(heard.map((row) => row.pasted.some((id) => ![...row.expected, ...row.acceptable].includes(id)))),
      percent(needing.map((row) => [...row.pasted, ...row.offered].some((id) => row.expected.includes(id)))),
      percent(unfit.map(({ pasted, offered }) => pasted.length + offered.length === 0)),
    ]);
  }
}
printTable(
  `${requests.length} short requests, percent`,
  ["", "wrong skill pasted", "right skill before the model", "nothing added where nothing fits"],
  rows,
);
