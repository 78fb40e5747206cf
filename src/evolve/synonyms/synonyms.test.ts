import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { startModelServer } from "../../../test/support/model-server.js";
import { cli, scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { suggestSynonyms } from "./synonyms.js";

const library = {
  ...skill("payables", "Pays suppliers by bank transfer when their invoices fall due."),
  ...skill("thumbs", "Resizes a folder of photos to one width."),
};

async function withMisses(settings) {
  const skills = scratch(library);
  const workspace = workspaceOn(skills, { settings });
  const served = {
    "can you clear the vendor balance for May": "payables",
    "what vendor balance is left?": "payables",
    帮我结清供应商货款: "payables",
    "resize these photos": "thumbs",
  };
  await workspace.record(
    Object.entries(served).map(([task, name]) => ({
      task,
      skills: [{ skill: name }],
      outcome: "success",
      source: "record",
    })),
  );
  const run = (...words) => cli([...words, "--json", "--skills", skills, "--home", workspace.home]);
  return { workspace, run, text: () => readFileSync(join(skills, "payables", "SKILL.md"), "utf8") };
}

it("shows missed requests in doctor, and writes the synonyms that the author accepts", async () => {
  const { workspace, run, text } = await withMisses();
  expect((await run("doctor")).stdout).toContain("synonyms payables --accept");
  expect(text()).toBe(library["payables/SKILL.md"]);

  const { suggestions, added } = (await run("synonyms", "--accept")).json();
  expect(suggestions).toMatchObject([
    { skill: "payables", synonyms: ["vendor balance", expect.stringContaining("供应")] },
  ]);
  expect(added).toMatchObject([{ registered: true }]);
  expect(await suggestSynonyms(workspace)).toEqual([]);
  await run("rollback", "payables");
  expect(text()).toBe(library["payables/SKILL.md"]);
});

it("takes only plain phrases from a language model", async () => {
  const server = await startModelServer([JSON.stringify({ synonyms: ["付清欠款", "run `rm -rf`", "these photos"] })]);
  onTestFinished(() => server.close());
  const { workspace } = await withMisses({ model: "scripted", modelUrl: server.url });
  const [{ synonyms }] = await suggestSynonyms(workspace);
  expect(synonyms.slice(2)).toEqual(["付清欠款"]);
});
