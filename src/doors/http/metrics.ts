import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Workspace } from "../../workspace/workspace.js";

export interface Metrics {
  readonly registry: Registry;
  /** `route` is one of the server's own paths, never the caller's text, so the series stay few. */
  observe(route: string, status: number, seconds: number): void;
}

let processMetrics: Registry | undefined;

export function createMetrics(workspace: Workspace): Metrics {
  // These start observers that cannot be stopped, so all servers of a process share them.
  if (!processMetrics) {
    processMetrics = new Registry();
    collectDefaultMetrics({ register: processMetrics });
  }
  const registry = Registry.merge([processMetrics]);
  const registers = [registry];
  const requests = new Counter({
    name: "repertoire_http_requests_total",
    help: "Requests answered, by route and status.",
    labelNames: ["route", "status"],
    registers,
  });
  const durations = new Histogram({
    name: "repertoire_http_request_duration_seconds",
    help: "Time to answer, by route.",
    labelNames: ["route"],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  });
  new Gauge({
    name: "repertoire_skills",
    help: "Skills in the library.",
    registers,
    async collect() {
      this.set((await workspace.catalog.current()).size);
    },
  });
  return {
    registry,
    observe(route, status, seconds) {
      requests.inc({ route, status });
      durations.observe({ route }, seconds);
    },
  };
}
