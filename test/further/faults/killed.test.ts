import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, it } from "vitest";
import { openProposal } from "../../../src/evolve/register/open-proposal.js";
import { open } from "../../../src/operations/open.js";
import { draftAdding, skillText } from "../../support/drafts.js";
import { scratch, writeFiles } from "../../support/scratch.js";
import { claudeSession, jsonLines } from "../../support/transcripts.js";
import { contentsOf, place, records } from "./place.js";

const NODE_OPTIONS = `--require ${JSON.stringify(fileURLToPath(new URL("die-at-write.cjs", import.meta.url)))}`;
const POINTS = Number(process.env.KILL_POINTS ?? 5);

/** Each prepares a place, and gives the command to kill and what must hold afterwards. */
const writes = {
  async record({ top, succeed, count }) {
    await succeed(["record", "-"], { input: records(1, "acknowledged") });
    const check = async () => {
      expect([1, 601]).toContain(count("tasks"));
      expect(count("task_skills")).toBe(count("tasks"));
      await succeed(["record", "-"], { input: records(1, "later") });
    };
    writeFiles(top, { "tasks.jsonl": records(600) });
    return { words: ["record", "tasks.jsonl"], check };
  },

  async "run finish"({ succeed, count }) {
    const { id } = (await succeed(["run", "start", "invoices", "--json"])).json();
    await succeed(["run", "advance", id, "--note", "acknowledged"]);
    const words = ["run", "finish", id, "--success", "--json"];
    const check = async () => {
      expect((await succeed(words)).json()).toMatchObject({
        status: "succeeded",
        current_progress: { notes: ["acknowledged"] },
      });
      expect(count("tasks")).toBe(1);
    };
    return { words, check };
  },

  async "run advance"({ succeed }) {
    const { id } = (await succeed(["run", "start", "invoices", "--json"])).json();
    const words = ["run", "advance", id, "--step", "1", "--note", "once", "--json"];
    const check = async () =>
      expect((await succeed(words)).json().current_progress).toMatchObject({ step: 2, notes: ["once"] });
    return { words, check };
  },

  async approve({ skills, home, run, count }) {
    const workspace = open({ skills: [skills], home });
    const { proposal } = await openProposal(
      workspace,
      draftAdding(skills, "Check the VAT.", { files: { "references/vat.md": "Rates." } }),
    );
    await workspace.close();
    const before = skillText(skills);
    const words = ["approve", proposal.id];
    const check = async () => {
      expect([before, `${before}Check the VAT.\n`]).toContain(skillText(skills));
      await run(words);
      expect([skillText(skills), count("changes")]).toEqual([`${before}Check the VAT.\n`, 1]);
    };
    return { words, check };
  },

  async archive({ skills, run }) {
    const before = contentsOf(skills);
    const check = async () => {
      await run(["restore", "invoices"]);
      expect(contentsOf(skills)).toEqual(before);
    };
    return { words: ["archive", "invoices"], check };
  },

  async install({ top, succeed }) {
    const mine = '{\n  "theme": "dark"\n}\n';
    writeFiles(top, { ".claude/settings.json": mine });
    const settings = () => readFileSync(join(top, ".claude/settings.json"), "utf8");
    const check = async () => {
      expect(JSON.parse(settings()).theme).toBe("dark");
      await succeed(["uninstall", "claude", "--yes"]);
      expect(settings()).toBe(mine);
    };
    return { words: ["install", "claude", "--yes"], check };
  },

  async import({ top, succeed, count }) {
    const transcript = (id) => {
      const { user, skill, reply } = claudeSession(id);
      return jsonLines(user("merge pdf"), skill("pdf-merge"), reply(), user("now the scans"), reply());
    };
    writeFiles(top, { "transcripts/a.jsonl": transcript("a"), "transcripts/b.jsonl": transcript("b") });
    const words = ["import", join(top, "transcripts")];
    const check = async () => {
      await succeed(words);
      expect(count("tasks")).toBe(4);
    };
    return { words, check };
  },

  async index({ succeed }) {
    const check = async () => expect((await succeed(["route", "merge pdf"])).stdout).toContain("pdf-merge");
    return { words: ["index"], check };
  },

  async "restore-backup"({ top, home, skills, run, succeed, count }) {
    await succeed(["record", "-"], { input: records(3) });
    await succeed(["backup", join(top, "backup.gz")]);
    const before = contentsOf(skills);
    for (const folder of [home, skills]) rmSync(folder, { recursive: true });
    const words = ["restore-backup", join(top, "backup.gz")];
    const check = async () => {
      await run(words);
      expect([count("tasks"), contentsOf(skills)]).toEqual([3, before]);
    };
    return { words, check };
  },
};

it.for(Object.keys(writes))("loses nothing when %s is killed", { timeout: 900_000 }, async (name) => {
  const user = place();
  const { words, check } = await writes[name](user);
  const saved = scratch();
  cpSync(user.top, saved, { recursive: true });
  const { stderr } = await user.succeed(words, { env: { NODE_OPTIONS } });
  const total = Number(/writes: (\d+)/.exec(stderr)[1]);
  const all = Array.from({ length: total }, (_, index) => index + 1);
  const size = Math.min(POINTS, total);
  const [points] = fc.sample(fc.subarray(all, { minLength: size, maxLength: size }), {
    seed: 1,
    numRuns: 1,
    unbiased: true,
  });

  let kills = 0;
  for (const point of points) {
    rmSync(user.top, { recursive: true });
    cpSync(saved, user.top, { recursive: true });
    const { code } = await user.run(words, { env: { NODE_OPTIONS, DIE_AT: String(point) } });
    if (code === null) kills++;
    await check().catch((error) => {
      error.message += ` (killed at write ${point} of ${total})`;
      throw error;
    });
  }
  expect(kills).toBeGreaterThan(size / 2);
});
