import { dataFolder, workFolder } from "../support/data.js";
import { type Heard, openHook } from "../support/hook.js";
import { percent, printTable } from "../support/measure.js";
import { librarySkills, ownRows, type Prompt } from "../support/real-prompts.js";

const data = dataFolder("tsx bench/routing/short-requests.ts DATA_FOLDER [WORK_FOLDER]");
const work = workFolder();
const requests = ownRows<Prompt>("short-unseen.jsonl");

const rows: (string | number)[][] = [];
for (const withVectors of [true, false]) {
  const hook = await openHook({ skills: librarySkills(data, "unseen"), work, withVectors });
  const heard: (Prompt & Heard)[] = [];
  // No conversation is started, so no standing offer helps.
  for (const [at, request] of requests.entries()) {
    heard.push({ ...request, ...(await hook.prompt(`${at}`, request.query)) });
  }
  await hook.close();
  const needing = heard.filter(({ expected }) => expected.length > 0);
  const unfit = heard.filter(({ expected, acceptable }) => expected.length + acceptable.length === 0);
  rows.push([
    withVectors ? "vectors" : "keywords",
    percent(heard.map((row) => row.pasted.some((id) => ![...row.expected, ...row.acceptable].includes(id)))),
    percent(needing.map((row) => [...row.pasted, ...row.offered].some((id) => row.expected.includes(id)))),
    percent(unfit.map(({ pasted, offered }) => pasted.length + offered.length === 0)),
  ]);
}
printTable(
  `${requests.length} short requests, percent`,
  ["", "wrong skill pasted", "right skill before the model", "nothing added where nothing fits"],
  rows,
);
