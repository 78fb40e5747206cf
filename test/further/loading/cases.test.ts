import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { skillsOf, writeLibrary } from "../../../bench/support/data.js";
import { cli, projectRoot, scratch } from "../../support/scratch.js";

const shared = process.env.SHARED_DATA ?? join(projectRoot, "..", "shared");
const file = join(shared, "cases", "cases.json");
const cases = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : [];

async function list(folder, home = scratch()) {
  const { code, json } = await cli(["list", "--json", "--skills", folder, "--home", home]);
  expect(code).toBe(0);
  return json();
}

function write(files) {
  const top = scratch();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    if (content.symlink) symlinkSync(content.symlink, join(top, path));
    else writeFileSync(join(top, path), content.base64 ? Buffer.from(content.base64, "base64") : content);
  }
  return top;
}

function comparable(skills) {
  const normal = (key, value) =>
    key === "description" ? value.replace(/\s+/g, " ").trim() : Array.isArray(value) ? value.toSorted() : value;
  return skills
    .map((skill) => Object.fromEntries(Object.entries(skill).map(([key, value]) => [key, normal(key, value)])))
    .sort((one, other) => (one.name < other.name ? -1 : 1));
}

describe.runIf(cases.length > 0)("outside data", () => {
  it.each(cases)("loads the case $case", async ({ files, root = "", skills, diagnostic, mayRefuse }) => {
    const folder = join(write(files), root);
    const home = scratch();
    const listing = await list(folder, home);
    const refused = mayRefuse && listing.skills.length === 0;
    if (!refused) expect(comparable(listing.skills)).toMatchObject(comparable(skills));
    if (diagnostic && (refused || !mayRefuse)) {
      const named = listing.diagnostics.find(({ path, message }) => `${path} ${message}`.includes(diagnostic));
      expect(named?.message).toMatch(files[diagnostic].base64 ? /UTF-/ : /\w/);
    }
    expect(await list(folder, home), "from the cache").toEqual(listing);
  });

  it("loads each of 10,000 public skills, or says why not", async () => {
    const pool = skillsOf(join(shared, "data", "routing"), "pool");
    const { skills, diagnostics } = await list(writeLibrary(pool, scratch()));
    const loaded = new Set(skills.map(({ path }) => basename(path)));
    const shadowed = diagnostics.filter(({ message }) => message.includes("has the same name"));
    const explained = new Set(shadowed.map(({ path }) => basename(dirname(path))));
    expect(pool).toHaveLength(10_000);
    expect(pool.map(({ id }) => id).filter((id) => !loaded.has(id) && !explained.has(id))).toEqual([]);
  });
});
