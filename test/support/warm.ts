import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 50 });

export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    // In a container nobody may collect an orphan that has ended.
    return !existsSync("/proc") || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ");
  } catch {
    return false;
  }
}

export function addressIn(home) {
  const name = readdirSync(join(home, "warm")).find((file) => file.endsWith(".json"));
  return name && JSON.parse(readFileSync(join(home, "warm", name), "utf8"));
}

/** Waits for a home's warm process, and ends it with the test. */
export async function ready(home, notPid = 0) {
  await until(() => addressIn(home)?.listening && addressIn(home).pid !== notPid);
  const address = addressIn(home);
  onTestFinished(() => void (isAlive(address.pid) && process.kill(address.pid, "SIGKILL")));
  return address;
}
