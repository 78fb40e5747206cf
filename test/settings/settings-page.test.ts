import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectRoot } from "../support/scratch.js";

const MARK = "<!-- The rest is written from the source by `npx vitest run settings-page --update`. -->";

function row([name, { fallback, about, variable, harmless }]) {
  const shown = typeof fallback === "number" ? fallback.toLocaleString("en") : `\`${JSON.stringify(fallback)}\``;
  const meaning = about.replaceAll("|", "\\|") + (variable ? ` Also \`${variable}\`.` : "");
  return `| \`${name}\`${harmless ? " †" : ""} | ${fallback.length === 0 ? "" : shown} | ${meaning} |\n`;
}

it("lists every setting in the manual", async () => {
  const page = join(projectRoot, "docs/settings.md");
  let text = `${readFileSync(page, "utf8").split(MARK)[0]}${MARK}\n`;
  const folder = join(projectRoot, "src/base/settings/defaults");
  const groups = Object.assign(
    {},
    ...(await Promise.all(readdirSync(folder).map((file) => import(join(folder, file))))),
  );
  for (const name of Object.keys(groups).sort()) {
    const [group, title] = [groups[name], name[0].toUpperCase() + name.slice(1)];
    text += `\n## ${title}\n\n| setting | default | meaning |\n| --- | --- | --- |\n${Object.entries(group).map(row).join("")}`;
  }
  await expect(text).toMatchFileSnapshot(page);
});
