// Usage: report.mjs [OUTPUT]. Fills the template from topics.json and sentiment.json, and writes report.md.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fail } from "./comments.mjs";

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined);
const topics = read("topics.json") ?? fail("There is no topics.json. Cluster the topics first.");
const labels = new Map(read("sentiment.json")?.map(({ text, label }) => [text, label]));
const all = topics.flatMap(({ comments }) => comments);

const labelled = (comments, label) => comments.filter((text) => (labels.get(text) ?? "unclassified") === label);
// A comment is a stranger's text: it must not become a link, an image or HTML in the report.
const bullets = (comments) =>
  comments.map((text) => `- ${text.replace(/[\\<[`]/g, "\\$&")}`).join("\n") || "None found.";
const tally = ["positive", "negative", "uncertain", "unclassified"]
  .filter((label) => labelled(all, label).length > 0)
  .map((label) => `${labelled(all, label).length} ${label}`);
const rows = topics.map(
  ({ topic, comments }) => `| ${topic} | ${comments.length} | ${labelled(comments, "negative").length} |`,
);

const parts = {
  summary: `${all.length} comments: ${tally.join(", ")}.`,
  topics: ["| topic | comments | negative |", "| --- | ---: | ---: |", ...rows].join("\n"),
  negative: bullets(labelled(all, "negative")),
  uncertain: bullets(labelled(all, "uncertain")),
};
const template = readFileSync(new URL("../references/report_template.md", import.meta.url), "utf8");
const output = process.argv[2] ?? "report.md";
writeFileSync(
  output,
  template.replace(/\{\{(\w+)\}\}/g, (slot, name) => parts[name] ?? slot),
);
console.log(`Wrote ${output}. ${parts.summary}`);
