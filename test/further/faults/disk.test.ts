import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync, statfsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "libsql";
import { describe, expect, it, onTestFinished } from "vitest";
import { scratch, writeFiles } from "../../support/scratch.js";
import { contentsOf, expectRefusal, place, records } from "./place.js";

const prompt = { input: JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt: "merge pdf" }) };

describe.runIf(process.env.OWN_MOUNTS)("a full disk", () => {
  function onSmallDisk() {
    const top = scratch();
    execFileSync("mount", ["-t", "tmpfs", "-o", "size=4m", "tmpfs", top]);
    onTestFinished(() => void execFileSync("umount", ["--lazy", top]));
    const filler = join(top, "filler");
    function leave(bytes) {
      rmSync(filler, { force: true });
      const { bavail, bsize } = statfsSync(top);
      writeFileSync(filler, Buffer.alloc(Math.max(0, bavail * bsize - bytes)));
    }
    return { ...place(top), leave };
  }

  it.each([
    ["the program's copy", false, /ENOSPC: no space left/],
    ["the settings", true, /settings\.json: ENOSPC: no space left/],
  ])("leaves a host's settings whole, with no room for %s", async (_, homeHasRoom, cause) => {
    const { top, home, run, leave } = onSmallDisk();
    if (homeHasRoom) symlinkSync(scratch(), home);
    const mine = JSON.stringify({ mine: "x".repeat(100_000) });
    writeFiles(top, { ".claude/settings.json": mine });
    leave(50_000);
    expectRefusal(await run(["install", "claude", "--yes"]), cause);
    expect(readFileSync(join(top, ".claude/settings.json"), "utf8")).toBe(mine);
  });

  it.each([0, 100_000])("refuses writes and still routes, with %i bytes left", async (room) => {
    const { top, skills, run, succeed, count, leave } = onSmallDisk();
    writeFiles(skills, { "invoices/references/long.md": "Rates. ".repeat(50_000) });
    const before = contentsOf(skills);
    await succeed(["record", "-"], { input: records(1) });
    leave(room);
    const full = /disk is full|no space left/;
    expectRefusal(await run(["record", "-"], { input: records(500, "word ".repeat(200)) }), full);
    expectRefusal(await run(["archive", "invoices"]), full);
    expectRefusal(await run(["backup", join(top, "backup.gz")]), full);
    expect((await succeed(["route", "merge pdf"])).stdout).toContain("pdf-merge");
    expect((await succeed(["hook", "claude"], prompt)).stdout).toContain("PDF-BODY");

    leave(4_000_000);
    await succeed(["record", "-"], { input: records(1, "later") });
    expect([count("tasks"), contentsOf(skills)]).toEqual([2, before]);
  });
});

describe("folders that the user cannot write to", () => {
  // Root may write anywhere.
  const user = process.getuid() === 0 ? { uid: 65_534, gid: 65_534 } : {};
  function withReadOnly(name) {
    const made = place();
    const lock = () => {
      execFileSync("chmod", ["-R", "a+rwX", made.top]);
      execFileSync("chmod", ["-R", "a-w", made[name]]);
    };
    onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", made.top]));
    chmodSync(made.top, 0o777);
    return { ...made, lock };
  }

  it("routes, runs and records with read-only skills, and refuses to change them", async () => {
    const { skills, run, succeed, count, lock } = withReadOnly("skills");
    const before = contentsOf(skills);
    lock();
    await succeed(["run", "start", "invoices"], user);
    await succeed(["record", "-"], { ...user, input: records(1) });
    expectRefusal(await run(["archive", "invoices"], user), /permission denied/);
    expect([count("changes"), contentsOf(skills)]).toEqual([0, before]);
  });

  it("routes with a read-only home, and says why it cannot record", async () => {
    const { run, succeed, lock } = withReadOnly("home");
    await succeed(["record", "-"], { input: records(1) });
    lock();
    expect((await succeed(["route", "merge pdf"], user)).stdout).toContain("pdf-merge");
    expect((await succeed(["hook", "claude"], { ...user, ...prompt })).stdout).toContain("PDF-BODY");
    expectRefusal(await run(["record", "-"], { ...user, input: records(1) }), /read-only/);
  });
});

it("leaves a newer release's database as it is, and goes on routing", async () => {
  const { home, run, succeed, count } = place();
  await succeed(["record", "-"], { input: records(1) });
  const database = new Database(join(home, "repertoire.db"));
  database.exec("insert into migrations values ('future', 0)");
  database.close();
  expectRefusal(await run(["record", "-"], { input: records(2) }), /newer release/);
  expect((await succeed(["hook", "claude"], prompt)).stdout).toContain("PDF-BODY");
  expect(count("tasks")).toBe(1);
});
