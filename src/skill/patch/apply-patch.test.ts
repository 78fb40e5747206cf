import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { outlineSkill } from "../outline.js";
import { parseSkill } from "../parse-skill.js";
import { applyPatch } from "./apply-patch.js";

const HEAD = "---\nname: s # mine\ndescription: Does it.\n---\n";
const patched = (body, patch) => applyPatch(HEAD + body, patch).text.slice(HEAD.length);
const insert = (at, text = "New.") => ({ kind: "insert-step", at, text });
const reorder = (...order) => ({ kind: "reorder-steps", order });

describe("a new step is written like its neighbours", () => {
  it.each([
    ["## Steps\n1. A\n2. B\n", 2, "## Steps\n1. A\n2. New.\n3. B\n"],
    ["## Steps\n- A\n  - a\n- B\n\nEnd", 2, "## Steps\n- A\n  - a\n- New.\n- B\n\nEnd"],
    ["## Steps\n\n### A\n\n### B\nb\n", 2, "## Steps\n\n### A\n\n### New\n\n### B\nb\n"],
    ["# Job\n1. A\n2. B\n", 2, "# Job\n1. A\n2. New.\n3. B\n"],
    ["Step 1: A\nStep 2: B\n\nEnd", 2, "Step 1: A\nStep 2: New\nStep 3: B\n\nEnd"],
    ["第一步：甲\n\n第二步：乙\n", 1, "第一步：New\n\n第二步：甲\n\n第三步：乙\n"],
    ["## Steps\n1. A\n2. B", 3, "## Steps\n1. A\n2. B\n3. New."],
    ["## Steps\r\n\r\n1) A  \r\n\r\n2) B\r\n", 1, "## Steps\r\n\r\n1) New.\r\n\r\n2) A  \r\n\r\n3) B\r\n"],
    ["## Steps\n1. A\n1. B, as step 2\n", 2, "## Steps\n1. A\n1. New.\n1. B, as step 3\n"],
    ["## 步骤\n1、甲\n2、乙\n", 2, "## 步骤\n1、甲\n2、New.\n3、乙\n"],
    ["## Step 0: A\na\n\n## Step 1: B\nb\n", 2, "## Step 0: A\na\n\n## Step 1: New\n\n## Step 2: B\nb\n"],
    ["## **Step 1: A**\n## **Step 2: B**\n", 3, "## **Step 1: A**\n## **Step 2: B**\n## **Step 3: New**\n"],
    [
      "## 第一步：甲\n\n## 第二步：乙\n见第二步。\n",
      1,
      "## 第一步：New\n\n## 第二步：甲\n\n## 第三步：乙\n见第三步。\n",
    ],
    [
      "## Phase 1: A\n## Phase 2: B\n### 2.1 Part\nStep 2 of phase 2.\n",
      2,
      "## Phase 1: A\n## Phase 2: New\n## Phase 3: B\n### 3.1 Part\nStep 2 of phase 3.\n",
    ],
  ])("%j", (body, at, expected) => expect(patched(body, insert(at))).toBe(expected));

  it("keeps the ninth step's code under it when it becomes the tenth", () => {
    const body = `## Steps\n${[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `${n}. Do`).join("\n")}\n\n   more\n`;
    expect(patched(body, insert(1))).toContain("10. Do\n\n    more\n");
  });
});

describe("mentions", () => {
  const steps = "## Steps\n1. A\n2. B\n3. C\n4. D\n\n## Notes\n";
  it.each([
    ["See step 1, Step 2 and steps 3 and 4.", "See step 1, Step 3 and steps 4 and 5."],
    ["Repeat steps 1-3; in step 2, 3 files.", "Repeat steps 1-4; in step 3, 3 files."],
    ["重复第 2 到 3 步，见步骤4、第二步和第2章。", "重复第 3 到 4 步，见步骤5、第三步和第2章。"],
    ["[x](#step-2-b) `step 2` step 20\n```\nstep 2\n```", "[x](#step-3-b) `step 2` step 20\n```\nstep 2\n```"],
  ])("follow an insertion: %s", (before, after) => {
    expect(patched(steps + before, insert(2)).split("## Notes\n")[1]).toBe(after);
  });

  it("spell out a range that a move has broken", () => {
    expect(patched(`${steps}Steps 1-2, steps 2-3.`, reorder(1, 3, 2, 4))).toMatch(/Steps 1, 3, steps 2-3\.$/);
  });
});

describe("other patches", () => {
  it("extends a step", () => {
    const extend = { kind: "extend-step", step: 1, text: "Use UTC." };
    expect(patched("## Steps\n1. Read\n2. B\n", extend)).toBe("## Steps\n1. Read. Use UTC.\n2. B\n");
    expect(patched("## Steps\n1. A\n   - x\n2. B\n", extend)).toBe("## Steps\n1. A\n   - x\n\n   Use UTC.\n2. B\n");
    expect(patched("Just prose.\n", extend)).toBe("Just prose.\n\nUse UTC.\n");
  });

  it("adds an error rule, with its section if need be", () => {
    const rule = { kind: "add-error-rule", text: "If empty,\nstop." };
    expect(patched("## Error handling\n* A\n\n## End\n", rule)).toBe(
      "## Error handling\n* A\n* If empty, stop.\n\n## End\n",
    );
    expect(patched("读取文件。\n", rule)).toBe("读取文件。\n\n## 错误处理\n\n- If empty, stop.\n");
  });

  it("replaces only text that stands once", () => {
    expect(patched("Use $1 or npm.\n", { kind: "replace-text", old: "npm", text: "$& pnpm" })).toBe(
      "Use $1 or $& pnpm.\n",
    );
    expect(() => patched("a a", { kind: "replace-text", old: "a", text: "b" })).toThrow(/exactly once/);
  });

  it("keeps a reference inside references/", () => {
    const add = (name) =>
      applyPatch(`${HEAD}## Steps\n1. A.\n`, { kind: "add-reference", name, content: "x", step: 1 });
    expect(add("Tax Rates")).toEqual({
      text: `${HEAD}## Steps\n1. A. Read \`references/tax-rates.md\` first.\n`,
      reference: { path: "references/tax-rates.md", content: "x\n" },
    });
    expect(() => add("../scripts/run")).toThrow(/name/);
  });

  it("refuses text that would make further steps", () => {
    expect(() => patched("## Step 1: A\n## Step 2: B\n", insert(2, "X\n## Step 9: Y"))).toThrow(/split or merge/);
  });

  it.each([
    ["", 'metadata:\n  synonyms: "x: y, 乙"\n'],
    ["synonyms: [a] # c\n", 'synonyms: [a, "x: y", "乙"] # c\n'],
    ["synonyms:\n  - a # c\nz: 1\n", 'synonyms:\n  - a # c\n  - "x: y"\n  - "乙"\nz: 1\n'],
    ["synonyms: a, 乙 # c\n", 'synonyms: "a, 乙, x: y" # c\n'],
    ["synonyms:\nz: 1\n", 'synonyms: "x: y, 乙"\nz: 1\n'],
    ["metadata:\n    k: v\nz: 1\n", 'metadata:\n    k: v\n    synonyms: "x: y, 乙"\nz: 1\n'],
    ["metadata:\n  synonyms: >\n    a\nz: 1\n", 'metadata:\n  synonyms: "a, x: y, 乙"\nz: 1\n'],
    ['metadata: {"k": "v"}\n', 'metadata: {"k": "v", "synonyms": "x: y, 乙"}\n'],
    ["metadata:\nz: 1\n", 'metadata:\n  synonyms: "x: y, 乙"\nz: 1\n'],
  ])("adds synonyms to %j", (before, after) => {
    for (const newline of ["\n", "\r\n"]) {
      const file = (fields) => `---\nname: s\ndescription: d\n${fields}---\nBody\n`.replaceAll("\n", newline);
      expect(applyPatch(file(before), { kind: "add-synonyms", synonyms: ["x: y", "乙"] }).text).toBe(file(after));
    }
  });
});

describe("properties", () => {
  const settings = { seed: 5, numRuns: 120 };
  const skills = fc
    .record({
      size: fc.integer({ min: 2, max: 9 }),
      marker: fc.constantFrom("N. ", "N) ", "N、", "### N. ", "### Step N: ", "### 第N步："),
      newline: fc.constantFrom("\n", "\r\n"),
      gap: fc.constantFrom("\n", "\n\n"),
      tail: fc.constantFrom("", " 😀  ", " <!-- keep -->", "\n   - part\n   - other"),
      seed: fc.nat(),
    })
    .map(({ size, marker, newline, gap, tail, seed }) => {
      const steps = Array.from({ length: size }, (_, index) => {
        const target = ((seed + 7 * index) % size) + 1;
        return `${marker.replace("N", index + 1)}Do job${index + 1}x, see step ${target} (job${target}x)${tail}`;
      });
      const text = `\uFEFF${HEAD}<!-- top -->\n## Workflow\n\n${steps.join(gap)}\n\n## Notes\nEnd`;
      return { size, seed, text: text.replaceAll("\n", newline) };
    });
  const stepsOf = (text) => outlineSkill(parseSkill(text, "s").body).steps;
  const expectTrueMentions = (text) => {
    const steps = stepsOf(text);
    for (const [, number, job] of text.matchAll(/see step (\d+) \((\w+)\)/g)) {
      expect(steps[number - 1].text).toMatch(new RegExp(`^Do ${job}`));
    }
  };

  it("an insertion changes nothing but numbers, and keeps every mention true", () => {
    const check = ({ size, seed, text }) => {
      const at = (seed % (size + 1)) + 1;
      const after = applyPatch(text, insert(at, "Fresh")).text;
      const lines = (whole) => whole.split(/(?<=\n)/).filter((line) => line.trim() && !line.includes("Fresh"));
      const plain = (whole) => lines(whole).map((line) => line.replace(/\d+|^ +/g, ""));
      expect(plain(after)).toEqual(plain(text));
      expect(stepsOf(after)[at - 1].text).toBe("Fresh");
      expect(/(?<!\r)\n/.test(after)).toBe(!text.includes("\r"));
      expectTrueMentions(after);
    };
    fc.assert(fc.property(skills, check), settings);
  });

  it("a reordering keeps every mention true, and its inverse gives back every byte", () => {
    const check = ({ size, text }, shuffled) => {
      const order = shuffled.filter((step) => step <= size);
      const after = applyPatch(text, reorder(...order)).text;
      expectTrueMentions(after);
      expect(applyPatch(after, reorder(...order.map((_, index) => order.indexOf(index + 1) + 1))).text).toBe(text);
    };
    const orders = fc.shuffledSubarray([1, 2, 3, 4, 5, 6, 7, 8, 9], { minLength: 9 });
    fc.assert(fc.property(skills, orders, check), settings);
  });
});
