import { groupBy } from "../../src/base/collections.js";
import { type Played, play, type Setting } from "../support/conversations.js";
import { dataFolder, workFolder } from "../support/data.js";
import { mean, percent, printTable } from "../support/measure.js";

const data = dataFolder("tsx bench/routing/conversations.ts DATA_FOLDER WORK_FOLDER_OF_FIT [ROW_PATTERN]");
const work = workFolder();

function figuresOf(played: readonly Played[]): number[] {
  const needing = played.filter(({ expected }) => expected.length > 0);
  const unfit = played.filter(({ expected, acceptable }) => expected.length + acceptable.length === 0);
  const isRightIn = (list: (row: Played) => readonly string[]): number =>
    percent(needing.map((row) => list(row).some((id) => row.expected.includes(id))));
  const conversations = [...groupBy(played, ({ conversation }) => conversation).values()];
  return [
    percent(played.map((row) => row.pasted.some((id) => ![...row.expected, ...row.acceptable].includes(id)))),
    isRightIn(({ known }) => known),
    percent(unfit.map(({ text }) => text === "")),
    Math.round(mean(conversations.map((rows) => rows.map(({ text, opening }) => opening + text).join("").length))),
    isRightIn(({ topThree }) => topThree),
  ];
}

const settings: Record<string, Setting> = {
  "public, 86 skills": { library: "public" },
  "unseen, 70 skills": { library: "unseen" },
  "public, 30 of its skills": { library: "public", size: 30 },
  "public, taught": { library: "public", taught: true },
  "unseen, taught": { library: "unseen", taught: true },
  "public with pool": { library: "public", size: 10_000 },
};
const rows: (string | number)[][] = [];
for (const [name, setting] of Object.entries(settings).filter(([name]) => name.match(process.argv[4] ?? ""))) {
  for (const withVectors of [true, false]) {
    rows.push([
      `${name}, ${withVectors ? "vectors" : "keywords"}`,
      ...figuresOf(await play(data, work, setting, withVectors)),
    ]);
  }
}
printTable(
  "Real prompts, percent",
  [
    "",
    "wrong skill pasted",
    "right skill before the model",
    "nothing added where nothing fits",
    "characters a conversation",
    "right skill in the top three",
  ],
  rows,
);
