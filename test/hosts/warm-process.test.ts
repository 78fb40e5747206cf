import { once } from "node:events";
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { findTasks } from "../../src/records/tasks.js";
import { hostSession } from "../support/hooks.js";
import { scratch } from "../support/scratch.js";
import { isAlive, ready, until } from "../support/warm.js";

const warmSession = (home = scratch()) => hostSession("claude", { home, env: { REPERTOIRE_WARM_PROCESS: "true" } });

it("starts by itself, answers in place of the hook, follows edits, and ends with its home", async () => {
  // Longer than any system lets a socket's path be.
  const home = join(scratch(), "很长的目录".repeat(10));
  mkdirSync(home);
  const session = warmSession(home);
  expect(await session.prompt("merge pdf files")).toContain("PDF-BODY");
  const { pid } = await ready(home);

  // Only a hook that works by itself would write this cache again.
  rmSync(join(home, "cache"), { recursive: true });
  expect(await session.prompt("merge pdf files")).toBe("");
  expect(await session.prompt("预测销量")).toContain("FORECAST-BODY");
  expect((await session.run(["route", "merge pdf files", "--json"])).json().skills).toMatchObject([
    { name: "pdf-merge" },
  ]);
  expect(existsSync(join(home, "cache", "libraries"))).toBe(false);

  appendFileSync(join(session.skills, "pdf-merge", "SKILL.md"), "NEW-LINE\n");
  expect(await session.prompt("merge pdf files")).toContain("NEW-LINE");
  await session.send("Stop");
  await until(() => readdirSync(join(home, "journal")).length === 0);
  expect(await findTasks(await session.store())).toHaveLength(4);
  expect(session.failures()).toEqual([]);

  rmSync(join(home, "warm"), { recursive: true });
  await until(() => !isAlive(pid));
});

it.skipIf(process.platform === "win32")("is private, and a hook does without it when it hangs or dies", async () => {
  const session = warmSession(scratch({ "settings.json": '{"warmWaitMs": 200}' }));
  await session.send("SessionStart", { source: "startup" });
  const { pid, listening } = await ready(session.home);
  expect(statSync(join(session.home, "warm")).mode & 0o777).toBe(0o700);
  const stranger = connect(listening.socket);
  stranger.write('{"secret":"wrong"}\n');
  expect(await text(stranger)).toBe("");

  process.kill(pid, "SIGSTOP");
  expect(await session.prompt("merge pdf files")).toContain("PDF-BODY");
  process.kill(pid, "SIGKILL");
  await until(() => !isAlive(pid));
  expect(await session.prompt("预测销量")).toContain("FORECAST-BODY");
  await ready(session.home, pid);
  expect(existsSync(listening.socket)).toBe(false);
});

it.skipIf(process.platform === "win32")("is sent the hosts' variables, and no key", async () => {
  const env = { REPERTOIRE_WARM_PROCESS: "true", CODEX_HOME: scratch(), SOME_API_KEY: "hunter2" };
  const session = hostSession("claude", { env });
  await session.prompt("hello");
  const { listening } = await ready(session.home);
  rmSync(listening.socket);
  const server = createServer().listen(listening.socket);
  onTestFinished(() => server.close());
  const answered = session.prompt("merge pdf files");
  const [connection] = await once(server, "connection");
  const [sent] = await once(connection, "data");
  connection.end();
  await answered;
  expect(JSON.parse(sent).caller.variables).toMatchObject({ CODEX_HOME: env.CODEX_HOME });
  expect(String(sent)).not.toContain("hunter2");
});

it("ends when it is idle, and leaves nothing behind", async () => {
  const session = warmSession();
  writeFileSync(join(session.home, "settings.json"), '{"warmIdleMinutes": 0}');
  await Promise.all([session.prompt("hello"), session.prompt("hello", { session_id: "s2" })]);
  await until(() => readdirSync(join(session.home, "warm")).length === 0);
  expect(session.failures()).toEqual([]);
});
