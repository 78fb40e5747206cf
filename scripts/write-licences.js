import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageOf } from "./libraries.js";

/** Writes the licence of each package of which one of `files` went into the build. */
export function writeLicences(files) {
  const folders = new Set(files.flatMap((file) => packageOf(file) ?? []));
  const notices = new Set([...folders].map(noticeOf).sort());
  writeFileSync("dist/THIRD-PARTY-LICENSES.md", `# Bundled libraries\n\n${[...notices].join("\n\n")}\n`);
}

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  if (!license && texts.length === 0) throw new Error(`${name} has no licence, so it cannot be bundled.`);
  const heading = `## ${name} ${version} (${license ?? "see below"})`;
  return [heading, ...(author ? [`By ${author.name ?? author}.`] : []), ...texts].join("\n\n");
}
