import { median, node, quantile, timeEach } from "../support/measure.js";
import type { Search } from "../support/peers.js";

/** The median and 99th percentile of a search's time, after a warm-up. */
export async function race(search: Search, queries: readonly string[]): Promise<number[]> {
  await timeEach(queries.slice(0, 20), search);
  const times = await timeEach(queries, search);
  return [median(times), quantile(times, 0.99)];
}

const PROGRAM = `
  const { openLibrary } = await import("repertoire");
  const library = await openLibrary({ skills: [process.argv[1]], home: process.argv[2] });
  for (const request of JSON.parse(process.argv[3])) await library.route(request, { record: false });
  console.log(JSON.stringify({ resident: process.memoryUsage.rss() / 2 ** 20, peak: process.resourceUsage().maxRSS / 1024 }));`;

/** The megabytes of a process that has opened the library and routed the queries. */
export function memoryAfter(
  queries: readonly string[],
  folder: string,
  home: string,
  variables?: NodeJS.ProcessEnv,
): { readonly resident: number; readonly peak: number } {
  return JSON.parse(node(["--input-type=module", "-e", PROGRAM, folder, home, JSON.stringify(queries)], variables));
}
