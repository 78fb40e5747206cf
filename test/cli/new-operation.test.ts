import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { projectRoot, scratch, skill } from "../support/scratch.js";

const definition = `
  "count-words": operation({
    summary: "Count a skill's words.",
    role: "agent",
    input: { skill: skillName, skipShort: flag("Leave out words of up to three letters.") },
    async run(workspace, { skill, skipShort }) {
      const { name, description } = (await workspace.catalog.current()).get(skill);
      return { skills: [{ name, words: description.split(" ").filter((word) => !skipShort || word[3]).length }] };
    },
  }),
`;

const program = `
import { openLibrary } from "repertoire";
const library = await openLibrary({ skills: ["skills"], home: "home" });
const counted: number = (await library.countWords("pdf", { skipShort: true })).skills[0].words;
// @ts-expect-error
const refused = await library.countWords("pdf", { skipShort: "yes" }).catch((error) => error.message);
const { url, token, close } = await library.serve({ port: 0 });
const get = async (path: string, request = {}) =>
  (await fetch(url + path, { ...request, headers: { authorization: "Bearer " + token } })).json();
const served = await get("/api/count-words", { method: "POST", body: '{"skill": "pdf"}' });
console.log(JSON.stringify({ counted, refused, served, document: await get("/api/openapi.json") }));
await close();
await library.close();
`;

it("gives one new definition a command, a typed method, an HTTP path and an OpenAPI entry", {
  timeout: 300_000,
}, () => {
  const copy = scratch({
    "main.ts": program,
    ...skill("skills/pdf", "Merge and split PDF documents.", { name: "pdf" }),
  });
  for (const part of ["src", "scripts", "package.json", "tsconfig.json"]) {
    cpSync(join(projectRoot, part), join(copy, part), { recursive: true });
  }
  symlinkSync(join(projectRoot, "node_modules"), join(copy, "node_modules"), "junction");
  const feature = join(copy, "src/operations/lifecycle.ts");
  writeFileSync(feature, readFileSync(feature, "utf8").replace("export const lifecycle = {", `$&${definition}`));
  const node = (...args) => execFileSync(process.execPath, args, { cwd: copy, encoding: "utf8" });
  node("--import", "tsx", "scripts/build.js");

  const command = (...args) => node("dist/repertoire.cjs", ...args, "--skills", "skills", "--home", "home");
  expect(command("--help")).toMatch(/count-words +count a skill's words/);
  expect(command("count-words", "--help")).toMatch(/--skip-short +leave out words/);
  expect(command("count-words", "pdf", "--skip-short")).toBe("name  words\npdf       3\n");
  expect(JSON.parse(command("count-words", "pdf", "--json"))).toEqual({ skills: [{ name: "pdf", words: 5 }] });

  const types = readFileSync(join(copy, "dist/types/doors/library/open-library.d.ts"), "utf8");
  expect(types).toMatch(/Count a skill's words\. \*\/\s+countWords\(.*?three letters\. \*\/\s+skipShort\?/s);
  const options = ["--ignoreConfig", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  node("node_modules/typescript/bin/tsc", ...options, "--rootDir", ".", "main.ts");
  const { counted, refused, served, document } = JSON.parse(node("main.js"));
  expect([counted, refused, served.skills[0].words]).toEqual([3, '"skipShort" must be true or false.', 5]);
  expect(document.components.schemas.countWords.required).toEqual(["skill"]);
  const { schema } = document.paths["/api/count-words"].post.responses[200].content["application/json"];
  expect(schema.properties.skills.items.properties).toEqual({ name: { type: "string" }, words: { type: "number" } });
});
