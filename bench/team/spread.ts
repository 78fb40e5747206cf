import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openProposal } from "../../src/evolve/register/open-proposal.js";
import { open } from "../../src/operations/open.js";
import { call, gauge, type Server } from "../http/load.js";
import { median, milliseconds, printTable } from "../support/measure.js";

const ROUNDS = 5;
export const SKILL = "quokka-census";
const REQUEST = "Run the quokka census for the northern transects";
const STEPS = Array.from({ length: 5 }, (_, step) => `${step + 1}. Count transect ${step + 1}.`).join("\n");
const TEXT = `---\nname: ${SKILL}\ndescription: Run a quokka census along transects.\n---\n\n## Workflow\n\n${STEPS}\n`;

/** From one server's answer to a change until the other's routing shows it. */
export async function measureSpread(one: Server, two: Server, home: string): Promise<void> {
  const content = Buffer.from(TEXT).toString("base64");
  await call(one, "team/receive", { skills: [{ name: SKILL, files: [{ path: "SKILL.md", content }] }] });
  const workspace = open({ home, variables: { REPERTOIRE_EMBEDDER: "none" } });
  const times = new Map<string, { ms: number; busyMs: number }[]>();
  const busy = async (): Promise<number> => 1_000 * (await gauge(two, "process_cpu_seconds_total"));
  const text = async (): Promise<string> => (await call(two, "context", { request: REQUEST })).text;
  const score = async (): Promise<number> => (await call(two, "route", { request: REQUEST })).skills[0].score;
  const has = (words: string) => async () => (await text()).includes(words);
  const lacks = (words: string) => async () => !(await text()).includes(words);

  async function time(name: string, operation: string, input: object, shows: () => Promise<boolean>): Promise<void> {
    // So that changes fall anywhere between two of the other server's looks.
    await sleep(300 + Math.random() * 200);
    const busyBefore = await busy();
    await call(one, operation, input);
    const deadline = Date.now() + 30_000;
    const ms = await milliseconds(async () => {
      while (!(await shows())) await (Date.now() < deadline ? sleep(20) : Promise.reject(new Error(`No ${name}.`)));
    });
    times.set(name, [...(times.get(name) ?? []), { ms, busyMs: (await busy()) - busyBefore }]);
  }

  for (let round = 0; round < ROUNDS; round++) {
    const line = `Note tide ${round}.`;
    const before = readFileSync(join(home, "team", "shared", "skills", SKILL, "SKILL.md"), "utf8");
    const files = [{ path: "SKILL.md", content: Buffer.from(`${before}${line}\n`), executable: false }];
    const { id } = (await openProposal(workspace, { skill: SKILL, files, summary: line, origin: "hint" })).proposal;
    await time("probation", "proposals/approve", { id, probation: true, share: 0.95 }, has(line));
    await call(one, "proposals/reject", { id });
    await time("new version", "proposals/approve", { id, force: true }, has(line));
    await time("rollback", "rollback", { skill: SKILL }, lacks(line));
    await time("archiving", "archive", { skill: SKILL }, lacks("Count transect"));
    await time("restoring", "restore", { skill: SKILL }, has("Count transect"));
  }
  for (let round = 0; round < ROUNDS; round++) {
    const earlier = await score();
    const records = [{ id: "spread", task: REQUEST, skills: [SKILL], success: round % 2 === 0 }];
    await time("feedback", "record", { records }, async () => Math.abs((await score()) - earlier) > 1e-3);
  }
  await workspace.close();
  const rows = [...times].map(([name, each]) => {
    const waits = each.map(({ ms }) => ms);
    return [name, median(waits), Math.max(...waits), median(each.map(({ busyMs }) => busyMs))];
  });
  printTable(
    `Until the other server shows it, over ${ROUNDS} rounds`,
    ["change", "median ms", "worst ms", "its CPU ms"],
    rows,
  );
}
