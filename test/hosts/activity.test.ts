import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { hookSkills, inFolder, neverSure, userSession } from "../support/hooks.js";
import { skill } from "../support/scratch.js";

it("logs which prompt got what, why, and what the agent took up", async () => {
  const session = userSession("claude", inFolder(".claude/skills", hookSkills), neverSure);
  await session.prompt("use git-bisect");
  await session.prompt("merge pdf files");
  await session.send("PostToolUse", { tool_name: "Skill", tool_input: { skill: "pdf-merge" } });
  await session.send("Stop");
  await session.prompt("hello");

  const { requests } = (await session.run(["log", "--json"])).json();
  expect(requests).toMatchObject([
    { request: "hello", loaded: [], offered: [], tokens: 0, reasons: [] },
    { request: "merge pdf files", loaded: [], offered: ["pdf-merge"], taken: ["pdf-merge"] },
    { loaded: ["git-bisect"], reasons: [{ skill: "git-bisect", sure: true, verdict: "the request names it" }] },
  ]);
  const older = await session.run(["log", "--limit", "1", "--before", String(requests[0].at)]);
  expect(older.stdout).toMatch(/merge pdf files {2}\(\+\d+ tokens\)\n {2}pdf-merge \(offered, and taken up\): .*\n$/);
  for (const [name, request] of [
    ["pdf-merge", "merge pdf files"],
    ["git-bisect", "use git-bisect"],
  ]) {
    expect((await session.run(["log", name, "--json"])).json()).toMatchObject({ requests: [{ request }], total: 1 });
  }
  expect((await session.run(["stats", "pdf-merge", "--json"])).json().skills).toMatchObject([{ loads: 1, tasks: 1 }]);
});

it("logs why a sure skill was not pasted", async () => {
  const long = skill("pdf-split", "Splits PDF files.", { body: "A line of guidance.\n".repeat(1_000) });
  const session = userSession("claude", inFolder(".claude/skills", { ...hookSkills, ...long }));
  for (const prompt of ["use git-bisect", "use git-bisect", "use pdf-split"]) await session.prompt(prompt);

  const { stdout } = await session.run(["log"]);
  expect(stdout.split("\n").filter((line) => line.startsWith("  "))).toEqual([
    "  pdf-split (offered): the request names it, score 1.00, but it is too long, or only its host can load it",
    "  git-bisect (loaded): already in the context; the request names it, score 1.00",
    "  git-bisect (loaded): the request names it, score 1.00",
  ]);
});

const fillers = Object.assign(
  {},
  ...Array.from({ length: 150 }, (_, index) =>
    skill(`greenhouse-${index}`, `Tends greenhouse ${index}. ${"It waters every orchid there. ".repeat(5)}`),
  ),
);

it.each([
  ["claude", ".claude", ".claude/settings.json", '"name-only"'],
  ["codex", ".agents", ".codex/config.toml", "false"],
])("counts a saving in %s only while its listing is shrunk, once for a context", async (host, folder, file, set) => {
  const session = userSession(host, inFolder(`${folder}/skills`, fillers), neverSure);
  const statsAfter = async (...sessions) => {
    for (const session_id of sessions) await session.prompt("hello", { session_id });
    return (await session.run(["stats", "--json"])).json();
  };
  await session.run(["install", host, "--yes"]);
  const plain = await statsAfter("a");
  expect([plain.tokensSent > 0, plain.tokensSaved]).toEqual([true, -plain.tokensSent]);
  expect((await session.run(["stats"])).stdout).toContain("saved none");

  const { hosts } = (await session.run(["install", host, "--yes", "--shrink", "--json"])).json();
  const shrunk = await statsAfter("b", "b");
  expect(shrunk.tokensSent).toBe(2 * plain.tokensSent);
  // What `install` promises is net of what stands in for the listing.
  expect(shrunk.tokensSpared / hosts[0].shrink.tokensSaved).toSatisfy((ratio) => ratio >= 1 && ratio < 1.5);
  expect(shrunk.tokensSaved).toBe(shrunk.tokensSpared - shrunk.tokensSent);

  const path = join(session.user, file);
  writeFileSync(path, readFileSync(path, "utf8").replaceAll(set, "true"));
  expect((await statsAfter("c")).tokensSpared).toBe(shrunk.tokensSpared);
});
