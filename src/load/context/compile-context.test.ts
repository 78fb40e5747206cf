import fc from "fast-check";
import { getEncoding } from "js-tiktoken";
import { expect, it } from "vitest";
import { scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { compileContext } from "./compile-context.js";

const library = {
  ...skill("style", "House style.", { resident: true }),
  ...skill("report", "Writes a report.", { dependencies: ["chart", "gone", "secret"], tools: ["a", "b"] }),
  ...skill("chart", "Draws a chart.", { dependencies: ["report", "table"], tools: ["b", "c"] }),
  ...skill("table", "制作表格。", { body: "先核对每一列的含义，再 join on `order_id` (2024-03).\n".repeat(60) }),
  ...skill("secret", "Only when asked.", { "disable-model-invocation": true }),
  "report/references/template.md": "THE TEMPLATE",
};
const routing = { skills: [{ name: "report" }], residents: [{ name: "style" }] };

async function compiler(settings = {}) {
  const workspace = workspaceOn(scratch(library), { settings });
  const snapshot = await workspace.catalog.current();
  return (request = {}) => compileContext(workspace, snapshot, { routing, ...request });
}

it("puts residents first, then each skill and what it needs, once", async () => {
  const { skills, text, missing } = (await compiler())();
  expect(skills).toEqual(["style", "report", "chart", "table"]);
  expect(missing.map(({ dependency }) => dependency)).toEqual(["gone", "secret"]);
  expect(text).toContain("references/template.md");
  expect(text).not.toContain("THE TEMPLATE");
});

it("points to what does not fit, and says so", async () => {
  const { skills, pointers, notes, tools } = (await compiler({ maxTools: 2 }))({ budget: 800 });
  expect([skills, pointers, tools]).toEqual([["style", "report", "chart"], ["table"], ["a", "b"]]);
  expect(notes.join("\n")).toMatch(/pointed to: table[\s\S]*limit of 2 tools/);
});

it("does not send again what the model has", async () => {
  const compile = await compiler();
  const sent = Object.fromEntries(compile().parts.map(({ key, contentHash }) => [key, contentHash]));
  expect(compile({ sent }).text).toBe("");
  expect(compile({ sent: { ...sent, chart: "edited" } }).skills).toEqual(["chart"]);
});

it("keeps to any budget, by a real tokenizer's count too", async () => {
  const compile = await compiler();
  const encoding = getEncoding("cl100k_base");
  const property = fc.property(fc.nat(3_000), (budget) => {
    const { text, tokens } = compile({ budget });
    expect(Math.max(tokens, encoding.encode(text).length)).toBeLessThanOrEqual(budget);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
