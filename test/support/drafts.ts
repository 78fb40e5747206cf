import { readFileSync } from "node:fs";
import { join } from "node:path";
import { defaultSettings } from "../../src/base/settings/settings.js";
import { readSkillFiles } from "../../src/library/skill-files.js";
import { skill } from "./scratch.js";

export const invoices = skill("invoices", "Extract totals and due dates from supplier invoices into a ledger.", {
  body: "## Workflow\n\n1. Read the invoice.\n2. Write the ledger row.",
});

export const filesOf = (files) =>
  Object.entries(files).map(([path, text]) => ({ path, content: Buffer.from(text), executable: false }));

export const skillText = (root, name = "invoices") => readFileSync(join(root, name, "SKILL.md"), "utf8");

/** A draft that adds a line, and any further files, to a skill as it stands. */
export function draftAdding(root, line, { name = "invoices", files = {}, ...rest } = {}) {
  const changed = filesOf({ "SKILL.md": `${skillText(root, name)}${line}\n`, ...files });
  const kept = readSkillFiles(join(root, name), defaultSettings).filter(
    ({ path }) => !changed.some((file) => file.path === path),
  );
  return { skill: name, files: [...kept, ...changed], summary: "Add a line.", origin: "hint", ...rest };
}
