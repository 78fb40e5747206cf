import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectRoot } from "../support/scratch.js";

const MARK = "<!-- The rest is written from the source by `npx vitest run settings-page --update`. -->";

// biome-ignore format: a list
const MOST_CHANGED = [
  "skills", "sureConfidence", "minConfidence", "standingOffers", "k", "budget", "residents", "embedder", "model",
  "modelUrl", "reflectWith", "retentionDays",
];

function line([name, { fallback, about, variable, harmless }]) {
  const shown = typeof fallback === "number" ? fallback.toLocaleString("en") : `\`${fallback}\``;
  const heading = `\`${name}\`${harmless ? "†" : ""}${fallback.length === 0 ? "" : ` (${shown})`}`;
  return `- ${heading}: ${about}${variable ? ` Also \`${variable}\`.` : ""}\n`;
}

const section = (title, entries) => `\n## ${title[0].toUpperCase()}${title.slice(1)}\n\n${entries.map(line).join("")}`;

it("lists every setting in the manual", async () => {
  const page = join(projectRoot, "docs/settings.md");
  const folder = join(projectRoot, "src/base/settings/defaults");
  const groups = Object.assign(
    {},
    ...(await Promise.all(readdirSync(folder).map((file) => import(join(folder, file))))),
  );
  const settings = Object.assign({}, ...Object.values(groups));
  let text = `${readFileSync(page, "utf8").split(MARK)[0]}${MARK}\n`;
  const first = MOST_CHANGED.map((name) => [name, settings[name]]);
  text += section("The ones that people change", first);
  for (const title of Object.keys(groups).sort()) {
    const rest = Object.entries(groups[title]).filter(([name]) => !MOST_CHANGED.includes(name));
    text += section(title, rest);
  }
  await expect(text).toMatchFileSnapshot(page);
});
