import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openLibrary } from "../../src/index.js";
import { scratch, skill } from "../support/scratch.js";

async function libraryWith(settings = {}) {
  const skills = scratch({ ...skill("pdf-tools", "Merge and split PDF documents."), "pdf-tools/notes.md": "Notes." });
  const library = await openLibrary({ skills: [skills], home: scratch(), settings });
  onTestFinished(library.close);
  return { library, skills };
}

const failureOf = (call) => call.catch(({ kind, facts }) => ({ kind, ...facts }));

it("says what was not found, and what is nearest", async () => {
  const { library } = await libraryWith();
  expect(await failureOf(library.show("pdf-tool"))).toEqual({
    kind: "not-found",
    skill: "pdf-tool",
    nearest: "pdf-tools",
  });
  expect(await failureOf(library.approve("0123456789"))).toEqual({ kind: "not-found", proposal: "0123456789" });
});

it("says what is in the way", async () => {
  const { library, skills } = await libraryWith();
  const path = join(skills, "pdf-tools");
  expect(await failureOf(library.create({ name: "pdf-tools" }))).toEqual({
    kind: "conflict",
    skill: "pdf-tools",
    path,
  });
  const { proposal } = await library.addSynonyms("pdf-tools", ["staple pages"]);
  expect(await failureOf(library.reject(proposal))).toEqual({
    kind: "conflict",
    skill: "pdf-tools",
    proposal,
    status: "registered",
  });
});

it("names the limit that was passed", async () => {
  const { library, skills } = await libraryWith({ maxSkillFiles: 1 });
  expect(await failureOf(library.show("pdf-tools"))).toEqual({
    kind: "failed",
    subject: join(skills, "pdf-tools"),
    setting: "maxSkillFiles",
    limit: 1,
  });
});
