// Draws the README's picture from what the built command really prints: node scripts/terminal-picture.js
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const requests = ["帮我建个模型预测销量", "what are customers complaining about in this survey?", "tell me a joke"];
const home = mkdtempSync(join(tmpdir(), "repertoire-"));
const lines = requests.flatMap((request) => {
  const args = ["dist/repertoire.cjs", "route", request, "--skills", "examples/skills", "--home", home];
  const printed = execFileSync(process.execPath, args, { encoding: "utf8", stdio: "pipe" });
  return [`$ repertoire route "${request}"`, ...printed.replaceAll(resolve("."), ".").split("\n")];
});
rmSync(home, { recursive: true });

const colourOf = (line) => (line.startsWith("$") ? "#8ab4f8" : /^ \d/.test(line) ? "#81c995" : "#c4c7cc");
const rows = lines.map(
  (line, row) =>
    `<text x="20" y="${32 + 21 * row}" fill="${colourOf(line)}" xml:space="preserve">${line.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</text>`,
);
writeFileSync(
  "docs/images/terminal.svg",
  `<svg xmlns="http://www.w3.org/2000/svg" width="720" height="${8 + 21 * lines.length}" font-family="ui-monospace, Menlo, Consolas, monospace" font-size="14">
<rect width="100%" height="100%" rx="8" fill="#1b1d21"/>
${rows.join("\n")}
</svg>
`,
);
