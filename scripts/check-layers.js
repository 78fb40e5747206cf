import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** A folder of src/ imports only from those before it. */
const layers = [
  "base",
  "skill",
  "hosts",
  "models",
  "library",
  "records",
  "load",
  "workspace",
  "teach",
  "install",
  "run",
  "evolve",
  "team",
  "upkeep",
  "doctor",
  "dashboard",
  "operations",
  "doors",
  "index.ts",
];

const layerOf = (path) => relative("src", path).split(sep)[0];
const faults = [];
for (const entry of readdirSync("src", { recursive: true })) {
  if (!entry.endsWith(".ts") || entry.endsWith(".test.ts")) continue;
  const file = join("src", entry);
  const own = layers.indexOf(layerOf(file));
  if (own < 0) faults.push(`${file}: its folder is not a known layer`);
  for (const [, target] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)) {
    const layer = layerOf(join(dirname(file), target));
    const other = layers.indexOf(layer);
    if (other < 0 || other > own) faults.push(`${file}: may not import from ${layer}`);
  }
}
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
