import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/** The built command. */
export const command = fileURLToPath(new URL("../../dist/repertoire.cjs", import.meta.url));

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.min(values.length - 1, Math.floor(share * values.length))]!;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

export const percent = (hits: readonly (boolean | number)[]): number => 100 * mean(hits.map(Number));

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The work's result, with the milliseconds that it took by the clock and of the processor. */
export async function withTimes<Result>(
  work: () => Result | Promise<Result>,
): Promise<{ readonly result: Result; readonly wall: number; readonly cpu: number }> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, wall: performance.now() - start, cpu: (user + system) / 1_000 };
}

/** The time of each item's work, one after another. */
export async function timeEach<Item>(items: readonly Item[], work: (item: Item) => unknown): Promise<number[]> {
  const times: number[] = [];
  for (const item of items) times.push(await milliseconds(() => work(item)));
  return times;
}

/** Runs Node with these arguments in a bare environment, and gives what it printed. */
export function node(args: readonly string[], variables: NodeJS.ProcessEnv = {}, input = ""): string {
  const env = { PATH: process.env.PATH, ...variables };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env,
    input,
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  if (status !== 0) throw new Error(`node ${args.join(" ").slice(0, 200)} failed: ${stderr}`);
  return stdout;
}

/** The median times of a process and of `node -e 0`, taken in turns so that both meet the same noise. */
export async function againstBareNode<Item>(
  items: readonly Item[],
  run: (item: Item) => unknown,
): Promise<{ readonly ms: number; readonly bareMs: number }> {
  const own: number[] = [];
  const bare: number[] = [];
  for (const item of items) {
    bare.push(await milliseconds(() => node(["-e", "0"])));
    own.push(await milliseconds(() => run(item)));
  }
  return { ms: median(own), bareMs: median(bare) };
}

/** Prints a Markdown table. */
export function printTable(
  title: string,
  header: readonly string[],
  rows: readonly (readonly (string | number)[])[],
): void {
  const cell = (value: string | number): string => {
    if (typeof value === "string") return value;
    if (Number.isNaN(value)) return "-";
    const digits = Number.isInteger(value) || value >= 1_000 ? 0 : Math.abs(value) < 10 ? 2 : 1;
    return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  };
  const rule = header.map((_, column) => (column === 0 ? "---" : "---:"));
  console.log(`\n${title}\n`);
  for (const row of [header, rule, ...rows]) console.log(`| ${row.map(cell).join(" | ")} |`);
}
