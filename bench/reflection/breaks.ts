import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/base/package-files.js";
import { seededRandom } from "../../src/base/random.js";
import { openProposer } from "../../src/evolve/generate/proposer.js";
import { outlineSkill } from "../../src/skill/outline.js";
import { parseSkill } from "../../src/skill/parse-skill.js";
import type { Step } from "../../src/skill/skill.js";
import { sample } from "../support/data.js";
import { printTable } from "../support/measure.js";
import { libraryWith, skillText, textOf, withAsides } from "./support.js";

const RUNS = 6;
const BREAKS_PER_SET = 400;

interface Original {
  readonly body: string;
  readonly steps: readonly Step[];
}

/** The original's steps that are left, by index, in their new order. */
interface Break {
  readonly original: Original;
  readonly order: readonly number[];
}

/** What the agent calls the action that it takes for a step. */
type Naming = (step: Step) => string;

const NAMINGS: Readonly<Record<string, Naming>> = {
  "script, else tool, else title": ({ scripts, tools, title }) => scripts[0] ?? tools[0] ?? title,
  "step title": ({ title }) => title,
  "a name that is not in the text": ({ number }) => `op_${"qzxjkvwb"[number % 8]}${"hgfd"[number >> 3]}`,
};

/** Drops each step and swaps each pair, records runs of the whole and the broken skill, and checks the first draft. */
export async function breakAndRepair(libraries: string): Promise<void> {
  const sets = { "example skills": packagePath("examples", "skills"), "public libraries": libraries };
  const rows: string[][] = [];
  for (const [set, folder] of Object.entries(sets)) {
    const originals = originalsIn(folder);
    const breaks = sample(originals.flatMap(breaksOf), BREAKS_PER_SET);
    for (const [naming, nameOf] of Object.entries(NAMINGS)) {
      for (const noisy of [false, true]) {
        const results = await attempt(breaks, nameOf, noisy);
        const share = (some: typeof results): string => {
          const repaired = some.filter((result) => result.repaired).length;
          return `${repaired} of ${some.length} (${Math.floor((100 * repaired) / some.length)} %)`;
        };
        const [drops, swaps] = [results.filter(({ drop }) => drop), results.filter(({ drop }) => !drop)];
        rows.push([
          `${set} (${originals.length})`,
          naming,
          noisy ? "noisy" : "clean",
          share(drops),
          share(swaps),
          share(results),
        ]);
      }
    }
  }
  printTable(
    "Broken skills, repaired with no model",
    ["skills", "actions are named by", "runs", "drops repaired", "swaps repaired", "all"],
    rows,
  );
}

function originalsIn(folder: string): Original[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith("SKILL.md"));
  return files.sort().flatMap((file) => {
    const { body, fields } = parseSkill(readFileSync(join(folder, file), "utf8"), "skill");
    const { steps } = outlineSkill(body, fields.tools);
    return steps.length >= 3 && steps.length <= 12 ? { body, steps } : [];
  });
}

function breaksOf(original: Original): Break[] {
  const all = original.steps.map((_, index) => index);
  const swaps = all.flatMap((one) => all.slice(one + 1).map((other) => all.with(one, other).with(other, one)));
  return [...all.map((index) => all.toSpliced(index, 1)), ...swaps].map((order) => ({ original, order }));
}

/** Breaks the text as a careless edit would, without the product's own patches. */
function brokenBody({ original: { body, steps }, order }: Break): string {
  const written = order.map((index, place) => {
    const [{ start, end, numeral }, slot] = [steps[index]!, steps[place]!];
    const gap = place < order.length - 1 ? body.slice(slot.end, steps[place + 1]!.start) : "";
    return (
      body.slice(start, numeral!.start) +
      body.slice(slot.numeral!.start, slot.numeral!.end) +
      body.slice(numeral!.end, end) +
      gap
    );
  });
  return body.slice(0, steps[0]!.start) + written.join("") + body.slice(steps.at(-1)!.end);
}

/** The agent does each step that it knows, and for any other, the action that the step names. */
function follow(text: string, { steps }: Original, nameOf: Naming): string[] {
  const essence = (step: Step): string => step.text.replace(/\P{L}|[一二三四五六七八九十]/gu, "");
  return outlineSkill(parseSkill(text, "skill").body).steps.map((step) => {
    const known = steps.find((other) => essence(other) === essence(step));
    const named = steps.map(nameOf).filter((name) => step.text.toLowerCase().includes(name.toLowerCase()));
    return known ? nameOf(known) : (named.sort((one, other) => other.length - one.length)[0] ?? "?");
  });
}

async function attempt(
  breaks: readonly Break[],
  nameOf: Naming,
  noisy: boolean,
): Promise<{ drop: boolean; repaired: boolean }[]> {
  const random = seededRandom(1);
  const cases = breaks
    .map((each, index) => {
      const good = each.original.steps.map(nameOf);
      return { ...each, id: `skill-${index}`, good, bad: each.order.map((step) => good[step]!) };
    })
    .filter(({ good, bad }) => good.join() !== bad.join());
  const records = cases.flatMap(({ id, good, bad }) => {
    const run = (actions: string[], outcome: object): object => ({
      ...{ task: "Do the job", skills: [id], ...outcome },
      action_sequence: noisy ? withAsides(actions, random) : actions,
    });
    const strays = [
      run(good, { failure: "The answer was wrong" }),
      run(good.slice(0, 1), { failure: "Request timed out" }),
    ];
    return Array.from({ length: RUNS }, () => [
      run(good, { success: true }),
      run(bad, { failure: "The answer was wrong" }),
    ])
      .flat()
      .concat(noisy ? strays : []);
  });
  const workspace = await libraryWith(
    cases.map((each) => skillText(each.id, brokenBody(each))),
    records,
  );
  const drafts = await openProposer(workspace).propose();
  await workspace.close();
  return cases.map(({ id, original, good, bad }) => {
    const draft = drafts.find(({ skill }) => skill === id);
    const repaired = draft !== undefined && follow(textOf(draft), original, nameOf).join() === good.join();
    return { drop: bad.length < good.length, repaired };
  });
}
