import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import autocannon from "autocannon";
import { quantile } from "../support/measure.js";

export interface Server {
  readonly url: string;
  readonly token: string;
  stop(): Promise<unknown>;
}

export interface Load {
  readonly perSecond: number;
  readonly p50: number;
  readonly p99: number;
  readonly failed: number;
}

/** Starts a Node process that prints `{url, token}` when it is ready. */
export async function start(args: readonly string[], variables: NodeJS.ProcessEnv = {}): Promise<Server> {
  const env = { PATH: process.env.PATH, ...variables };
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => child.kill());
  const exited = once(child, "exit");
  const failed = exited.then(() => Promise.reject(new Error(`node ${args.join(" ")} ended before it was ready.`)));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), failed]);
  return { ...JSON.parse(line), stop: () => child.kill() && exited };
}

let sent = 0;

/** Keeps `connections` requests under way. Each ends in a number of its own, so that no cache can answer it. */
export async function load(
  server: Server,
  queries: readonly string[],
  connections: number,
  seconds: number,
): Promise<Load> {
  const times: number[] = [];
  const body = (): string => JSON.stringify({ request: `${queries[(++sent * 7_919) % queries.length]} ${sent}` });
  const running = autocannon({
    url: `${server.url}/api/route`,
    connections,
    duration: seconds,
    timeout: 60,
    method: "POST",
    headers: { authorization: `Bearer ${server.token}`, "content-type": "application/json" },
    requests: [{ setupRequest: (request: object) => ({ ...request, body: body() }) }],
  });
  // Its own histogram rounds to whole milliseconds.
  running.on("response", (_client: unknown, status: number, _bytes: number, ms: number) => {
    if (status === 200) times.push(ms);
  });
  const { duration, errors, non2xx } = await running;
  return {
    perSecond: times.length / duration,
    p50: quantile(times, 0.5),
    p99: quantile(times, 0.99),
    failed: errors + non2xx,
  };
}

/** One of the server's own Prometheus gauges. */
export async function gauge({ url, token }: Server, name: string): Promise<number> {
  const text = await (await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } })).text();
  return Number(new RegExp(`^${name} (\\S+)`, "m").exec(text)?.[1]);
}

export async function call({ url, token }: Server, operation: string, input: object) {
  const request = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
  const response = await fetch(`${url}/api/${operation}`, request);
  if (!response.ok) throw new Error(`${operation} failed: ${await response.text()}`);
  return response.json();
}
