import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { invoices } from "../../support/drafts.js";
import { call } from "../../support/history.js";
import { query } from "../../support/postgres.js";
import { cli, scratch } from "../../support/scratch.js";
import { teamSkills } from "../../support/team.js";
import { soon, usePostgres } from "./cluster.js";

const team = usePostgres();

const files = {
  "grade.sh": `read -r input; echo "$REPERTOIRE_DATABASE" >> seen; [ -z "$STALL" ] || sleep 100
    dir=$(echo "$input" | sed 's/.*"skillDir":"\\([^"]*\\)".*/\\1/')
    if grep -qi currency "$dir/SKILL.md"; then echo '{"score": 1}'; else echo '{"score": 0}'; fi`,
  "new/SKILL.md": `${invoices["invoices/SKILL.md"]}3. Convert the currency.\n`,
  "tasks.jsonl": '{"task": "Book the supplier invoice \\u0000 \\ud83d"}\n{"task": "Book another supplier invoice"}\n',
};
const PROPOSE = ["propose", "new", "--workers", "--apply", "--tasks", "tasks.jsonl", "--json"];

it("verifies on workers, across a stopped worker and a restart of PostgreSQL", async () => {
  const { postgres, url, member, newHome, worker } = await team();
  const cwd = scratch(files);
  await call(member(), "team/push", { folder: scratch(teamSkills) });
  const stalling = await worker("sh grade.sh", cwd, { STALL: "1", REPERTOIRE_DATABASE: url });
  const proposed = cli([...PROPOSE, "--home", newHome()], { cwd });
  await soon(() => expect(existsSync(join(cwd, "seen"))).toBe(true));
  expect(JSON.stringify(await query(url, "select payload from repertoire_queue._private_jobs"))).not.toContain("grade");
  expect(await stalling.stop("SIGTERM")).toBe(0);
  postgres.crash();
  postgres.start();
  await worker("sh grade.sh", cwd);
  expect((await proposed).json()).toMatchObject({ verdict: "accept", registered: true });
  expect(readFileSync(join(cwd, "seen"), "utf8").trim()).toBe("");
  await soon(async () => expect(await query(url, "select id from repertoire_queue.jobs")).toEqual([]));
});

it("says what is missing, and will not mix two evaluators", async () => {
  const { newHome, worker } = await team();
  const cwd = scratch(files);
  const refusal = async (words, home = newHome()) => (await cli([...words, "--home", home], { cwd })).stderr;
  expect(await refusal(["worker", "--evaluator", "true"], scratch())).toContain("need PostgreSQL");
  expect(await refusal(["worker"])).toContain("Or pass --evaluator");
  expect(await refusal(PROPOSE)).toContain("No worker is running");
  await Promise.all([worker("sh grade.sh", cwd), worker("true", cwd)]);
  expect(await refusal(PROPOSE)).toContain("different evaluators");
});
