import autocannon from "autocannon";
import { call, gauge, type Server } from "../http/load.js";
import { printTable, quantile } from "../support/measure.js";
import { SKILL } from "./spread.js";

const SECONDS = 8;
const CONNECTIONS = 16;
const BATCH = 20;

interface Step {
  readonly operation: string;
  /** `id` is that of the last answer on this connection. */
  input(id: string): object;
}

/** Throughput, and the processor time that a call takes in the server and in PostgreSQL. */
export async function measureCalls(server: Server, queries: string[], databaseSeconds: () => number): Promise<void> {
  const names: string[] = (await call(server, "team/skills", {})).skills.map(({ skill }: { skill: string }) => skill);
  let count = 0;
  const text = (): string => `${queries[(++count * 7_919) % queries.length]} ${count}`;
  const actions = (): { name: string; input: string; result: string }[] =>
    ["read", "search", "edit", "test", "write"].map((name) => ({ name, input: text(), result: text() }));
  const skill = (): string => names[count % Math.min(500, names.length)]!;
  const record = (): object => ({ task: text(), skills: [skill()], action_sequence: actions(), success: true });
  const delivered = (): object => ({
    ...{ task: text(), id: `t${count}`, at: Date.now(), source: "record", actions: actions() },
    ...{ skills: [{ skill: skill(), version: "0" }], outcome: "success", outcomeInferred: false, environmental: false },
  });
  const only = (operation: string, input: Step["input"]): Step[] => [{ operation, input }];
  const loads: Record<string, Step[]> = {
    route: only("route", () => ({ request: text() })),
    "record one task": only("record", () => ({ records: [record()] })),
    [`deliver ${BATCH} tasks`]: only("team/deliver", () => ({ tasks: Array.from({ length: BATCH }, delivered) })),
    "a run's call (start, 4 steps, finish)": [
      ...only("runs/start", () => ({ skill: SKILL, task: text() })),
      ...[1, 2, 3, 4].flatMap((step) => only("runs/advance", (id) => ({ id, step, note: text() }))),
      ...only("runs/finish", (id) => ({ id, success: true })),
    ],
    "a client's look for changes": only("team/mark", () => ({})),
  };

  const rows: (string | number)[][] = [];
  const spent = async (): Promise<number[]> => [await gauge(server, "process_cpu_seconds_total"), databaseSeconds()];
  for (const [name, steps] of Object.entries(loads)) {
    await press(server, steps, 1);
    await call(server, "runs/list", { limit: 1 });
    const before = await spent();
    const { times, failed } = await press(server, steps, SECONDS);
    // This call also waits until the routed requests are stored.
    await call(server, "runs/list", { limit: 1 });
    const each = (await spent()).map((seconds, index) => (1_000 * (seconds - before[index]!)) / times.length);
    rows.push([name, Math.round(times.length / SECONDS), quantile(times, 0.99), failed, ...each]);
  }
  const header = ["call", "a second", "p99 ms", "failed", "server CPU ms", "PostgreSQL CPU ms"];
  const megabytes = Math.round((await gauge(server, "process_resident_memory_bytes")) / 2 ** 20);
  printTable(`One server, ${CONNECTIONS} connections; ${megabytes} MB resident afterwards`, header, rows);
}

async function press(server: Server, steps: Step[], duration: number): Promise<{ times: number[]; failed: number }> {
  const times: number[] = [];
  const running = autocannon({
    ...{ url: server.url, connections: CONNECTIONS, duration, timeout: 60, method: "POST" },
    headers: { authorization: `Bearer ${server.token}`, "content-type": "application/json" },
    requests: steps.map(({ operation, input }) => ({
      path: `/api/${operation}`,
      setupRequest: (request: object, last: { id: string }) => ({ ...request, body: JSON.stringify(input(last.id)) }),
      onResponse: (_status: number, body: string, last: { id: string }) => {
        if (steps.length > 1) last.id = JSON.parse(body).id;
      },
    })),
  });
  running.on("response", (_client: unknown, status: number, _bytes: number, ms: number) => {
    if (status === 200) times.push(ms);
  });
  const { errors, non2xx } = await running;
  return { times, failed: errors + non2xx };
}
