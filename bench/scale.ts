import { Doors } from "./scale/doors.js";
import {
  dataFolder,
  queriesOf,
  type SkillText,
  sample,
  skillsOf,
  temporaryFolder,
  writeLibrary,
} from "./support/data.js";
import { printTable } from "./support/measure.js";

const data = dataFolder("tsx bench/scale.ts DATA_FOLDER skills|tasks [SIZE...]");
const grown = process.argv[3] === "tasks" ? "tasks" : "skills";
const defaults = { skills: [100, 1_000, 10_000, 100_000], tasks: [1_000, 1_000_000] }[grown];
const sizes = process.argv.length > 4 ? process.argv.slice(4).map(Number) : defaults;
const pool = skillsOf(data, "pool");
const prompts = queriesOf(data, "skillstore-prompts").map(({ query }) => query);
const requests = sample(prompts, 200);
const TASKS_PER_FILE = 100_000;

/** Beyond the pool's own size, its skills repeat under further names. */
function skills(size: number): SkillText[] {
  if (size <= pool.length) return sample(pool, size);
  return Array.from({ length: size }, (_, index) => {
    const { id, skill_md } = pool[index % pool.length]!;
    const name = `${id}-${Math.floor(index / pool.length)}`;
    return { id: name, skill_md: skill_md.replace(/^name:.*$/m, `name: ${name}`) };
  });
}

function record(doors: Doors, library: readonly SkillText[], count: number): void {
  for (let first = 0; first < count; first += TASKS_PER_FILE) {
    const lines = Array.from({ length: Math.min(TASKS_PER_FILE, count - first) }, (_, offset) => {
      const index = first + offset;
      const task = `${prompts[index % prompts.length]} (${index})`;
      return JSON.stringify({ task, skills: [library[index % library.length]!.id], success: index % 7 > 0 });
    });
    doors.cli(["record", "-"], lines.join("\n"));
  }
}

const columns: Doors[] = [];
for (const size of sizes) {
  const library = skills(grown === "skills" ? size : 1_000);
  const doors = new Doors(writeLibrary(library), temporaryFolder(), requests);
  await doors.once("first indexing", () => doors.cli(["index"]));
  if (grown === "tasks") await doors.once("recording them all", () => record(doors, library, size));
  await doors.all();
  columns.push(doors);
}
printTable(
  "Milliseconds",
  ["", ...sizes.map((size) => `${size.toLocaleString("en")} ${grown}`)],
  [...columns[0]!.figures.keys()].map((label) => [label, ...columns.map(({ figures }) => figures.get(label)!)]),
);
