import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

/** Debian keeps the server's programs off the PATH. */
function program(name) {
  const debian = "/usr/lib/postgresql";
  return existsSync(debian) ? join(debian, readdirSync(debian).sort().at(-1), "bin", name) : name;
}

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A PostgreSQL server of its own on loopback, in a temporary folder. */
export async function startPostgres({ durable = true } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "repertoire-postgres-"));
  const user = owner();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = join(folder, "data");
  const run = (name, ...args) => execFileSync(program(name), ["-D", data, ...args], { ...user, cwd: folder });
  const port = await freePort();
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -N 200 -c fsync=${durable}`;
  const start = () => run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start");
  /** As a crash would: no checkpoint, and recovery at the next start. */
  const crash = () => run("pg_ctl", "-w", "-m", "immediate", "stop");
  run("initdb", "-U", "repertoire", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync");
  start();
  return {
    url: `postgres://repertoire@127.0.0.1:${port}/postgres`,
    start,
    crash,
    /** What all of its processes have used so far, on Linux. */
    processorSeconds() {
      const [main] = readFileSync(join(data, "postmaster.pid"), "utf8").split("\n");
      const children = String(execFileSync("ps", ["-o", "pid=", "--ppid", main])).match(/\d+/g);
      const ticks = (pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15);
      const living = [main, ...children].filter((pid) => existsSync(`/proc/${pid}`));
      return living.flatMap(ticks).reduce((sum, each) => sum + Number(each), 0) / 100;
    },
    remove() {
      if (existsSync(join(data, "postmaster.pid"))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function query(url, text, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The URL of a new, empty database on that server. */
export async function newDatabase(url) {
  const name = `test_${crypto.randomUUID().replaceAll("-", "")}`;
  await query(url, `create database ${name}`);
  return url.replace(/\w+$/, name);
}
