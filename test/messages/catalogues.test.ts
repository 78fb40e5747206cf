import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, it } from "vitest";
import { PLACEHOLDER } from "../../src/base/messages/catalogue.js";
import { definitions } from "../../src/base/settings/settings.js";
import { keyOf, sentencesOf, translations } from "../../src/doors/cli/chinese/help.js";
import { buildProgram } from "../../src/doors/cli/program.js";
import { sections } from "../../src/doors/cli/sections.js";
import { filesIn } from "../support/scratch.js";

const sources = filesIn(resolve("src"))
  .filter((path) => /(?<!\.test)\.ts$/.test(path))
  .map((path) => ({ path, text: readFileSync(path, "utf8") }));
const areasIn = ({ text }) => [...text.matchAll(/= catalogue\(\s*"(.*?)"/g)].map(([, area]) => area);
const modules = await Promise.all(sources.filter((file) => areasIn(file)[0]).map(({ path }) => import(path)));
const makers = modules
  .flatMap(Object.values)
  .flatMap(Object.values)
  .filter((maker) => maker?.wording);
const wordings = makers.flatMap(({ code, wording }) =>
  [wording, wording.advice ?? []].flat().map((each) => ({ code, ...each })),
);
const codesWhere = (isWrong) => wordings.filter(isWrong).map(({ code }) => code);

it("has one catalogue for each area, and so one message for each code", () => {
  const areas = sources.flatMap(areasIn);
  expect(makers.length).toBeGreaterThan(areas.length);
  expect(areas.filter((area, at) => areas.indexOf(area) !== at)).toEqual([]);
});

it("shows the same fields in both languages", () => {
  const fieldsIn = (template) =>
    String([...new Set([...template.matchAll(PLACEHOLDER)].map(([, name]) => name))].sort());
  expect(codesWhere(({ en, zh }) => fieldsIn(en) !== fieldsIn(zh))).toEqual([]);
});

it("has Chinese wherever the English is a sentence", () => {
  const isSentence = (template) => /[a-z]+ [a-z]+/.test(template.replace(PLACEHOLDER, "").replace(/`.*?`/g, ""));
  expect(codesWhere(({ en, zh }) => isSentence(en) && !/\p{Script=Han}/u.test(zh))).toEqual([]);
});

it("names an option only as advice, or within a whole command, unless only the command line says it", () => {
  const ownAreas = sources.filter(({ path }) => path.startsWith(resolve("src/doors/cli"))).flatMap(areasIn);
  const isShared = ({ code }) => !ownAreas.includes(code.split(".")[0]);
  const namesOption = ({ wording }) => /(?<![\w-])--[a-z]/.test(wording.en.replace(/`[^-][^`]*`/g, ""));
  expect(
    makers
      .filter(isShared)
      .filter(namesOption)
      .map(({ code }) => code),
  ).toEqual([]);
});

function helpOf(command) {
  const help = command.createHelp();
  const inputs = [...command.registeredArguments, ...help.visibleOptions(command)];
  const own = [command.description(), command.summary(), ...inputs.map(({ description }) => description)];
  return [...own, ...help.visibleCommands(command).flatMap(helpOf)];
}

it("translates every sentence of the help and the settings in src/doors/cli/chinese, and no other", () => {
  const titles = ["Usage:", "Arguments:", "Options:", "Global Options:", "Commands:", ...Object.keys(sections)];
  const help = [...titles, ...helpOf(buildProgram(sections)), ...Object.values(definitions).map(({ about }) => about)];
  const used = new Set(help.flatMap(sentencesOf).map(keyOf));
  expect({
    missing: [...used].filter((key) => !translations.has(key)),
    unused: [...translations.keys()].filter((key) => !used.has(key)),
  }).toEqual({ missing: [], unused: [] });
});
