import { expect, it } from "vitest";
import { offerLine } from "./offer-line.js";

it.each([
  ["Use this skill when the user wants to merge PDF files. Do not use for scans.", "Merge PDF files"],
  ["Finds root causes. Use when tests fail.", "Finds root causes. When tests fail"],
  ["Audits a site. Also use when the user mentions 'SEO,' 'ranking' or 'traffic.'", "Audits a site"],
  ["当用户需要整理会议纪要时使用此技能。不适用于翻译。", "整理会议纪要时"],
  [
    "Builds dashboards from a warehouse, with filters, drill-downs and scheduled exports, so that every team sees the same numbers each morning.",
    "Builds dashboards from a warehouse, with filters, drill-downs and scheduled exports",
  ],
  [`Turns ${"very ".repeat(40)}long notes into slides`, `Turns ${"very ".repeat(21).trim()}…`],
  ["字".repeat(200), `${"字".repeat(57)}…`],
])("says what %j is for", (description, summary) => {
  expect(offerLine({ name: "a", description, whenToUse: "" })).toBe(`- a: ${summary}`);
});
