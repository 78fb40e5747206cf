import fc from "fast-check";
import { expect, it } from "vitest";
import { unifiedDiff } from "../../src/evolve/register/difference.js";
import { diffLines } from "../../web/src/pages/review/diff-lines.js";

const file = (path, content) => ({ path, content: Buffer.from(content), executable: false });
const skillFile = (lines) => [file("SKILL.md", `${lines.join("\n")}\n`)];
const between = (before, after) => diffLines(unifiedDiff({ before: skillFile(before), after: skillFile(after) }));

it("shows an inserted step alone, and the later ones as renumbered", () => {
  const lines = between(["1. Read", "2. Write", "3. Check"], ["1. Read", "2. Sort", "3. Write", "4. Check"]);
  expect(lines.map(({ mark, was = "", text }) => `${mark}${was} ${text}`)).toEqual([
    "file SKILL.md",
    "  1. Read",
    "+ 2. Sort",
    "~2 3. Write",
    "~3 4. Check",
  ]);
});

it("names deleted and binary files", () => {
  const diff = unifiedDiff({ before: [file("old.md", "x\n")], after: [file("tool.bin", Buffer.from([0xff]))] });
  const files = diffLines(diff).filter(({ mark }) => mark === "file");
  expect(files.map(({ text }) => text)).toEqual([expect.stringContaining("tool.bin"), "old.md"]);
});

it("loses no line of either version, even those that look like a diff", () => {
  const line = fc.constantFrom(
    "1. a",
    "2. a",
    "2. b",
    "3. b",
    "0. a",
    "",
    "-- x",
    "++ b/y",
    "@@ -1 +1 @@",
    "\\ z",
    "😀",
    "😁",
  );
  // So few that the diff has them all as context.
  const lines = fc.array(line, { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(lines, lines, (before, after) => {
      fc.pre(before.join() !== after.join());
      const shown = between(before, after).filter(({ mark }) => mark !== "file");
      const old = ({ text, was }) => (was ? text.replace(/\d+/, was) : text);
      expect(shown.filter(({ mark }) => mark !== "+").map(old)).toEqual(before);
      expect(shown.filter(({ mark }) => mark !== "-").map(({ text }) => text)).toEqual(after);
    }),
    { seed: 1, numRuns: 500 },
  );
});
