import { join } from "node:path";
import { breakAndRepair } from "./reflection/breaks.js";
import { falseAlarms } from "./reflection/false-alarms.js";
import { recordedRuns } from "./reflection/recorded-runs.js";
import { scale } from "./reflection/scale.js";
import { dataFolder } from "./support/data.js";

const data = dataFolder("npx tsx bench/reflection.ts <data folder> [breaks|alarms|recorded|scale]");
const parts: Record<string, () => Promise<void>> = {
  breaks: () => breakAndRepair(join(data, "libraries")),
  alarms: falseAlarms,
  recorded: () => recordedRuns(join(data, "evolution")),
  scale,
};
for (const [name, run] of Object.entries(parts)) if ((process.argv[3] ?? name) === name) await run();
