import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { filesOf } from "../../../test/support/drafts.js";
import { withDescription } from "../generate/describe.js";
import { withLine, withoutLine } from "../register/instructions.js";
import { commandsIn } from "./commands.js";
import { recoveriesIn, ruleFor } from "./recoveries.js";
import { scriptOf, templateOf } from "./template.js";

const seeded = { seed: 1, numRuns: 200 };
const commands = (input) => commandsIn({ name: "Bash", input }, { project: "/work/shop" });

describe("commands", () => {
  it.each([
    ["cd /work/shop && ./scripts/ship.sh v2 2>&1 | tail -5", ["look cd", "work ship.sh"]],
    ["bash -lc 'CI=1 npm run build; gh release create v1'", ["chore npm run build", "work gh release create"]],
    ['git add a && git commit -m "one && two"', ["chore git add", "chore git commit"]],
    ["python3 - <<EOF\nimport os\nshipit\nEOF", ["chore python3"]],
    ['gh api x | python3 -c "\nimport json\ndata = 1', ["work gh api x"]],
  ])("reads %j", (input, expected) => {
    expect(commands(input).map(({ role, head }) => `${role} ${head}`)).toEqual(expected);
  });

  it("knows a call that was too long to record", () => {
    expect(commands(`prepare && ship ${"x".repeat(400)}`.slice(0, 300)).map(({ isWhole }) => isWhole)).toEqual([
      true,
      false,
    ]);
  });

  it("makes scripts that pass each run's own arguments", () => {
    const value = fc.stringMatching(/^[a-c1-3][a-c1-3 ./"周-]{0,7}$/);
    fc.assert(
      fc.property(fc.uniqueArray(value, { minLength: 2, maxLength: 3 }), (values) => {
        const template = templateOf([values.map((each) => commands(`ship --to '${each}'`)[0])]);
        const script = `ship() { printf '%s|' "$@"; }\n${scriptOf(template)}`;
        const printed = execFileSync("bash", ["-c", script, "run.sh", ...template.inputs.values()]);
        expect(String(printed)).toBe(`--to|${values[0]}|`);
      }),
      { ...seeded, numRuns: 40 },
    );
  });
});

describe("recoveries", () => {
  const rules = (failed, result, ...after) => {
    const calls = after.map((input) => (input === "edit" ? { name: "Edit" } : { name: "Bash", input }));
    const actions = [{ name: "Bash", input: failed, result, failed: true }, ...calls];
    return recoveriesIn({ actions }).flatMap((recovery) => (recovery.remedy ? ruleFor(recovery, false) : []));
  };

  it("names the remedy that the commands show", () => {
    expect(rules("python a.py", "python: command not found", "python3 a.py")).toEqual([
      'Run `python3 a.py`, not `python a.py`, which fails with "python: command not found".',
    ]);
    expect(rules("git add app/[id].ts", "no matches found", 'git add "app/[id].ts"')[0]).toMatch(/^Quote/);
  });

  it("takes none from an edit, an outage or another command", () => {
    expect(rules("npm test", "1 failed", "edit", "npm test -- a")).toEqual([]);
    expect(rules("npm publish", "503 Service Unavailable", "npm publish --force")).toEqual([]);
    expect(rules("bun run test", "1 failed", "bun run lint")).toEqual([]);
  });
});

it("takes added lines out of any file, byte for byte", () => {
  const lines = fc.array(fc.constantFrom("", "# Notes", "- mine", "text  ", "## Learned rules"), { maxLength: 6 });
  const text = fc.tuple(lines, fc.constantFrom("\n", "\r\n")).map(([all, newline]) => ["Top", ...all].join(newline));
  fc.assert(
    fc.property(fc.option(text, { nil: undefined }), (original) => {
      fc.pre(!/rules\s*(?:$|\n\r?\n\r?\n)/.test(original ?? ""));
      const once = withLine(original, "- Use $& pnpm.");
      expect(withoutLine(withLine(once, "- Two."), "- Two.")).toBe(once);
      expect(withoutLine(once, "- Use $& pnpm.")).toBe(original);
    }),
    seeded,
  );
});

it.each(["Old.", '"Old: one"', ">\r\n  Old\r\n  one."])("replaces the description %j and nothing else", (old) => {
  const text = (description) => `\uFEFF---\r\nname: a\r\ndescription: ${description}\r\nlicense: MIT\r\n---\r\nBody`;
  const [file] = withDescription(filesOf({ "SKILL.md": text(old) }), 'New: "one"');
  expect(file.content.toString()).toBe(text('"New: \\"one\\""'));
});
