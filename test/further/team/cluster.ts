import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { open } from "../../../src/operations/open.js";
import { newDatabase, startPostgres } from "../../support/postgres.js";
import { command, scratch } from "../../support/scratch.js";
import { client, spawnServer } from "../../support/serve.js";

export const soon = (check, timeout = 60_000) => vi.waitFor(check, { timeout, interval: 25 });

/** One PostgreSQL for the test file. Each `team()` is a database on it, whose members have a home each. */
export function usePostgres() {
  let postgres = null;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.remove());

  return async function team(common = {}) {
    const settings = { database: await newDatabase(postgres.url), ...common };
    const newHome = () => scratch({ "settings.json": JSON.stringify(settings) });

    function member() {
      const workspace = open({ home: newHome() });
      onTestFinished(() => workspace.close());
      return workspace;
    }

    async function server(token, ...words) {
      const home = newHome();
      const running = await spawnServer(["--home", home, ...words]);
      onTestFinished(() => running.stop("SIGKILL"));
      return { ...running, home, call: client(running.url, token ?? running.token) };
    }

    async function worker(evaluator, cwd, variables = {}) {
      const words = [command, "worker", "--json", "--concurrency", "2", "--evaluator", evaluator, "--home", newHome()];
      const env = { PATH: process.env.PATH, HOME: process.env.HOME, TMPDIR: scratch(), ...variables };
      const child = spawn(process.execPath, words, { env, cwd, stdio: ["ignore", "pipe", "inherit"] });
      const exited = once(child, "exit");
      const stop = async (signal) => {
        child.kill(signal);
        return (await exited)[0];
      };
      onTestFinished(() => stop("SIGKILL"));
      await once(createInterface(child.stdout), "line");
      return { stop };
    }

    return { postgres, url: settings.database, newHome, member, server, worker };
  };
}
