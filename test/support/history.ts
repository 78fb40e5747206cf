import { perform } from "../../src/operations/operation.js";
import { operations } from "../../src/operations/registry.js";
import { proposeLine } from "./team.js";

export const call = (workspace, name, input = {}) =>
  perform(
    workspace,
    operations.find((operation) => operation.name === name),
    input,
  );

/** Gives a library of `teamSkills` some of everything: tasks, a request, a run, a token, a change and an archive. */
export async function makeHistory(workspace) {
  const records = Array.from({ length: 700 }, (_, number) => ({
    task: `发票 ${number} \u2028 "quoted" \\ 😀`,
    skills: ["invoices"],
    success: number % 3 > 0,
  }));
  await call(workspace, "record", { records });
  await call(workspace, "route", { request: "supplier invoices" });
  await call(workspace, "tokens/create", { name: "laptop", role: "agent" });
  const run = await call(workspace, "runs/start", { skill: "invoices" });
  await call(workspace, "runs/advance", { id: run.id, note: "Read it.", actions: [{ name: "read" }] });
  await call(workspace, "proposals/approve", { id: await proposeLine(workspace, "3. Convert the currency.") });
  await call(workspace, "archive", { skill: "git-bisect" });
  return run.id;
}
