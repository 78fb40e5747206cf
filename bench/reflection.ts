import { join } from "node:path";
import { breakAndRepair } from "./reflection/breaks.js";
import { falseAlarms } from "./reflection/false-alarms.js";
import { recordedRuns } from "./reflection/recorded-runs.js";
import { rootCauses } from "./reflection/root-causes.js";
import { scale } from "./reflection/scale.js";
import { dataFolder, temporaryFolder } from "./support/data.js";

const data = dataFolder(
  "npx tsx bench/reflection.ts <data folder> [breaks|alarms|recorded|scale|causes <answers folder>]",
);
const parts: Record<string, () => Promise<void>> = {
  breaks: () => breakAndRepair(join(data, "libraries")),
  alarms: falseAlarms,
  recorded: () => recordedRuns(join(data, "evolution")),
  scale,
  causes: () => rootCauses(join(data, "evolution/root-causes"), process.argv[4] ?? temporaryFolder()),
};
for (const [name, run] of Object.entries(parts)) if ((process.argv[3] ?? name) === name) await run();
