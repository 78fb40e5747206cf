// Step evidence on repeated corrections, each with a right patch and a useless one.
// `npx tsx bench/steps.ts FOLDER` writes FOLDER/questions.json. Have a model answer them, put {"ID": answer} into
// FOLDER/answers.json, and run it again, until it prints the results.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readJsonIfPresent, writeAtomically } from "../src/base/files.js";
import { readJsonRecords } from "../src/base/json-records.js";
import { openProposal } from "../src/evolve/register/open-proposal.js";
import { verifyOnRequest } from "../src/evolve/steps/verify-on-request.js";
import { open } from "../src/operations/open.js";

const folder = process.argv[2]!;
const answers = readJsonIfPresent(join(folder, "answers.json")) ?? {};
const corrections = readJsonRecords(fileURLToPath(new URL("steps/corrections.jsonl", import.meta.url)));

function skillText({ name, description }, steps) {
  const workflow = steps.map((step, index) => `${index + 1}. ${step}`).join("\n");
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n## Workflow\n\n${workflow}\n`;
}

async function verify(correction, patch) {
  const { name, steps, tasks } = correction;
  const [skills, home] = ["skills", "home"].map((part) => join(folder, name, patch, part));
  writeAtomically(join(skills, name, "SKILL.md"), skillText(correction, steps));
  const workspace = open({ skills: [skills], home });
  const records = tasks.map(({ action, ...task }, index) => {
    return { ...task, id: `${name}-${index}`, at: index + 1, actions: [{ name: action }], source: "record" };
  });
  await workspace.record(records);
  const content = Buffer.from(`${skillText(correction, steps)}\n## Notes\n\n- ${correction[patch]}\n`);
  const files = [{ path: "SKILL.md", content, executable: false }];
  const draft = { skill: name, files, summary: patch, origin: "propose", evidence: records.map(({ id }) => id) };
  const { proposal } = await openProposal(workspace, draft);
  const isDone = proposal.tried || proposal.status !== "open";
  const result = isDone ? { proposal, questions: [] } : await verifyOnRequest(workspace, proposal.id, { answers });
  await workspace.close();
  return { name, patch, ...result };
}

const results = [];
for (const { value } of corrections) {
  for (const patch of ["right", "placebo", "pasted"].filter((kind) => value[kind])) {
    results.push(await verify(value, patch));
  }
}
const waiting = results.flatMap(({ name, patch, questions }) => questions.map((each) => ({ name, patch, ...each })));
writeAtomically(join(folder, "questions.json"), JSON.stringify(waiting, null, 1));
if (waiting.length > 0) console.log(`${waiting.length} questions wait in ${join(folder, "questions.json")}.`);
else {
  for (const { name, patch, proposal } of results) {
    console.log([name, patch, proposal.verdict, proposal.tokens, proposal.reason].join("\t"));
  }
}
