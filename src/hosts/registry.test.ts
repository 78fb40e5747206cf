import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { describe, expect, it } from "vitest";
import { hosts, hostWith } from "./registry.js";

const sources = readdirSync("src", { recursive: true })
  .filter((path) => /(?<!\.test)\.(?:ts|cjs)$/.test(path))
  .map((path) => ({ path: path.replaceAll(sep, "/"), text: readFileSync(join("src", path), "utf8") }));

describe.each(hosts)("$title", ({ name, title, folder, variables = [] }) => {
  it("is named by at most three source files outside its own", () => {
    // In lower case and unquoted, "cursor" is also a plain word.
    const mention = name === "cursor" ? new RegExp(`${title}|["'.]${name}|${name}_`) : new RegExp(name, "i");
    const others = sources.filter(({ path }) => !path.startsWith(`hosts/${name}`));
    const naming = others.filter(({ text }) => mention.test(text)).map(({ path }) => path);
    expect(naming).toContain("hosts/registry.ts");
    expect(naming.length, naming.join(", ")).toBeLessThanOrEqual(3);
  });

  it("declares the variables that move its folder, so that they reach the warm process", () => {
    const read = [];
    folder({ userHome: "/home", variables: new Proxy({}, { get: (_, variable) => void read.push(variable) }) });
    expect(variables).toEqual(expect.arrayContaining(read));
  });
});

it("names the hosts that would do when it is asked for another", () => {
  expect(() => hostWith("headless", "cursor", "It")).toThrow('It needs one of claude, codex, gemini, not "cursor".');
});

it("keeps every host out of the thin hook, and the settings editors out of the cold one", () => {
  expect(readFileSync("dist/hook.cjs", "utf8")).not.toMatch(new RegExp(hosts.map(({ name }) => name).join("|"), "i"));
  expect(readFileSync("dist/hook-cold.cjs", "utf8")).not.toMatch(/toml-patch|JsonText/);
});
