import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { skill, writeFiles } from "../../support/scratch.js";
import { claudeSession, jsonLines } from "../../support/transcripts.js";
import { expectRefusal, place } from "./place.js";

// Work that grows with the square of these inputs takes hours, so the caps need not be tight.
const capped = { env: { NODE_OPTIONS: "--max-old-space-size=384" }, timeout: 100_000 };
const MEGABYTE = 1_000_000;
const slow = { timeout: 600_000 };

// biome-ignore format: a table
const REPEATS = [
  " ", "\n", "\r", "a", "1", "a-", "a.", "/a ", "`", "```\n", "技", "技能", "token=", "password is ", "sk-", "eyJaaaaaaaa.",
  "a@a.", "://a:", "Bearer ", "密码", "[", "](", "<!--", "> ", "- ", "1. a\n", "\\", "\ufdfa", "-----BEGIN ", "4111 ",
];
const filled = (unit, length) => `x${unit.repeat((length - 2) / unit.length)}x`;

it("routes and redacts a megabyte of any repeat, and refuses more", slow, async () => {
  const { run, succeed } = place();
  const lines = (key) => REPEATS.map((unit) => JSON.stringify({ [key]: filled(unit, MEGABYTE) })).join("\n");
  const routed = await succeed(["route", "--batch", "-"], { ...capped, input: lines("query") });
  expect(routed.stdout.trim().split("\n")).toHaveLength(REPEATS.length);
  await succeed(["record", "-", "--skill", "invoices"], { ...capped, input: lines("task") });
  const input = JSON.stringify({ query: "a".repeat(MEGABYTE + 1) });
  expectRefusal(await run(["route", "--batch", "-"], { ...capped, input }), /maxRequestCharacters/);
});

it("answers a hook that is sent 30 or 70 MB", slow, async () => {
  const { succeed } = place();
  const hook = async (size) => {
    const event = {
      hook_event_name: "UserPromptSubmit",
      session_id: "s",
      prompt: `merge pdf\n${"log line\n".repeat(size / 10)}`,
    };
    return (await succeed(["hook", "claude"], { ...capped, input: JSON.stringify(event) })).stdout;
  };
  expect(await hook(30 * MEGABYTE)).toContain("PDF-BODY");
  expect(await hook(70 * MEGABYTE)).toBe("{}\n");
});

it("indexes skills of a megabyte of any repeat, and names each that is over a limit", slow, async () => {
  const { skills, run, succeed } = place();
  for (const [index, unit] of REPEATS.entries()) {
    const body = `## Steps\n\n1. ${filled(unit, (MEGABYTE * unit.length) / Buffer.byteLength(unit))}`;
    writeFiles(skills, skill(`large-${index}`, "Is large.", { body }));
  }
  writeFiles(skills, {
    "over/SKILL.md": "a".repeat(2 * MEGABYTE),
    "header/SKILL.md": `---\nname: header\ndescription: ${"a".repeat(70_000)}\n---\n`,
    ...skill("1/2/3/4/5/6/7/deep", "Lies deep."),
    ...skill("heavy", "Has a large file."),
    "heavy/data.bin": "",
    ...skill("many", "Has many files."),
    ...Object.fromEntries(Array.from({ length: 2_001 }, (_, index) => [`many/${index}.txt`, ""])),
  });
  truncateSync(join(skills, "heavy/data.bin"), 2_000 * MEGABYTE);

  await succeed(["index"], capped);
  const { diagnostics } = (await succeed(["list", "--json"], capped)).json();
  for (const limit of ["maxSkillBytes", "65536 characters", "maxDepth"])
    expect(JSON.stringify(diagnostics)).toContain(limit);
  expectRefusal(await run(["run", "start", "heavy"], capped), /maxSkillFolderBytes/);
  expectRefusal(await run(["run", "start", "many"], capped), /maxSkillFiles/);
  expectRefusal(await run(["doctor"], capped), /maxSkillBytes/);
});

it("imports around a transcript record that is over the limit, and refuses nesting without end", slow, async () => {
  const { top, run, succeed, count } = place();
  const { user, call, reply } = claudeSession("s");
  const nested = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
  const text = jsonLines(
    user("merge pdf"),
    call("Bash", "NESTED", "a".repeat(40 * MEGABYTE)),
    reply(),
    user("again"),
    reply(),
  );
  writeFiles(top, { "t/a.jsonl": text.replace('"NESTED"', `{"data":${nested}}`) });
  await succeed(["import", join(top, "t")], capped);
  expect(count("tasks")).toBe(2);
  const input = `{"task": "a", "action_sequence": [{"name": "b", "input": ${nested}}]}`;
  expectRefusal(await run(["record", "-"], { ...capped, input }), /nest/);
});
