import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/data.js";
import { command } from "../support/measure.js";

// Linux counts the parent's memory in a child's `maxRSS`.
const REPORTER = `process.on("exit", () => {
  const [, peak] = /VmHWM:\\s*(\\d+)/.exec(require("node:fs").readFileSync("/proc/self/status", "utf8"));
  console.log(JSON.stringify({ ...process.resourceUsage(), peak }));
});`;
const reporter = join(temporaryFolder(), "usage.cjs");
writeFileSync(reporter, REPORTER);

interface Cost {
  /** What it printed with `--json`. */
  readonly result: ReturnType<typeof JSON.parse>;
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly megabytes: number;
}

/** Runs the built command in a bare environment. It may exit with findings, but must print its result. */
export function costOfCommand(args: readonly string[], variables: NodeJS.ProcessEnv): Cost {
  const options = { env: { PATH: process.env.PATH, ...variables }, cwd: variables.HOME, maxBuffer: 1 << 30 };
  const start = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, ["-r", reporter, command, ...args, "--json"], options);
  const seconds = (performance.now() - start) / 1_000;
  const [result, used] = String(stdout)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  if (!used || result.error) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  const cpuSeconds = (used.userCPUTime + used.systemCPUTime) / 1e6;
  return { result, seconds, cpuSeconds, megabytes: Math.round(used.peak * 1.024e-3) };
}
