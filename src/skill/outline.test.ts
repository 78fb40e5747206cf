import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { outlineSkill } from "./outline.js";

const titles = (body) => outlineSkill(body).steps.map(({ title }) => title);

describe("steps", () => {
  it.each([
    ["a list", "## Tips\n1. No\n2. Never\n## Workflow\n\n1. **Read.** All.\n   1. Inner\n2. Write: now\n\nAfter."],
    ["a list broken by code", "## Steps\n1. Read\n```sh\n# 9. no\n```\n1. Write\n"],
    ["a list broken by prose", "## Instructions\n1. Read\n\nWith care.\n\n2. Write\n"],
    ["a list inside tags", "<method>\n## Steps\n1) Read\n2) Write\n\n</method>"],
    ["a Chinese list", "##工作流\n1、Read\n2、Write\n"],
    ["numbered headings", "## Process\n### 1. Read\n1. a\n2. b\n### 2. Write\n## Notes"],
    ["step headings anywhere", "# T\n## **Step 1: Read**\n## 🔍 Step 2 - Write\n## Notes"],
    ["Chinese headings", "## 步骤\n### 第一步：Read\n### 第二步：Write\n"],
    ["counted phases", "## 两个阶段\n### 第一阶段：Read\n### 第二阶段：Write\n## 当流程走不通\n1. a\n2. b\n"],
  ])("finds them in %s", (_, body) => expect(titles(body)).toEqual(["Read", "Write"]));

  it.each([
    ["no workflow", "# Guide\n## Best practices\n1. a\n2. b\n"],
    ["a sample", "# Guide\n```md\n## Steps\n1. a\n2. b\n```\n"],
    ["alternatives", "# Guide\n## Create workflow\n1. a\n2. b\n## Delete workflow\n1. c\n2. d\n"],
    ["an exception", "# Guide\n## When the process fails\n1. a\n2. b\n"],
    ["next steps", "# Guide\n## Next steps\n1. a\n2. b\n"],
  ])("makes one step of a skill with %s", (_, body) => {
    expect(outlineSkill(body)).toMatchObject({ form: "whole", steps: [{ title: "Guide", text: body.trim() }] });
  });

  it("gives each step the tools, scripts and references that it names", () => {
    const body = [
      "## 工作流",
      "1. 用read_file读取references/模板.md里的内容, then read [the guide](./guide.md#top).",
      "2. Run `python {baseDir}/scripts/search.py` with Bash, then cluster.py. See ../other/scripts/x.py.",
    ].join("\n");
    const known = ["read_file", "Read", "search", "Bash(python:*)", "file"];
    expect(outlineSkill(body, known, ["scripts/cluster.py"]).steps).toMatchObject([
      { tools: ["read_file"], scripts: [], references: ["references/模板.md", "guide.md"] },
      { tools: ["Bash(python:*)"], scripts: ["scripts/search.py", "scripts/cluster.py"], references: [] },
    ]);
  });
});

it("knows sections by their role, in both languages", () => {
  const { sections } = outlineSkill("# T\n## When to use\n## When not to use\n## 工作流程\n## 错误处理\n");
  expect(sections.map(({ role }) => role)).toEqual(["other", "when-to-use", "other", "workflow", "error-handling"]);
});

describe("properties", () => {
  const settings = { seed: 1, numRuns: 150 };

  it("cuts out exactly the steps that were written", () => {
    const words = fc.array(fc.constantFrom("read", "写入", "😀", "`a`", "**b**"), { minLength: 1, maxLength: 4 });
    const texts = fc.array(words, { minLength: 2, maxLength: 12 });
    const check = (steps, newline, prefix) => {
      const written = steps.map((text, index) => `${prefix}${index + 1}. Do ${text.join(" ")}`);
      const body = ["😀", "", "## Workflow", ...written, "", "## Notes"].join(newline);
      const found = outlineSkill(body).steps;
      expect(found.map(({ start, end }) => body.slice(start, end))).toEqual(written);
      expect(found.map(({ numeral }) => Number(body.slice(numeral.start, numeral.end)))).toEqual(
        found.map(({ number }) => number),
      );
    };
    fc.assert(
      fc.property(texts, fc.constantFrom("\n", "\r\n"), fc.constantFrom("", "### ", "### Step "), check),
      settings,
    );
  });

  it("gives ordered steps inside any text", () => {
    const piece = fc.constantFrom(
      "\n## Steps\n",
      "\n1. ",
      "\n2、",
      "\n### Step 1",
      "\n### 2.",
      "```",
      ..."\n\r\t a#-<",
    );
    const check = (pieces) => {
      const body = pieces.join("");
      const edges = outlineSkill(body).steps.flatMap(({ start, end }) => [start, end]);
      expect(edges.length).toBeGreaterThan(0);
      expect([...edges, body.length]).toEqual([...edges, body.length].sort((a, b) => a - b));
    };
    fc.assert(fc.property(fc.array(piece, { maxLength: 30, size: "max" }), check), settings);
  });
});
