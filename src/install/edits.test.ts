import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { describe, expect, it } from "vitest";
import { JsonText } from "../base/json-text.js";
import { hookCommand, isOurHook } from "./entries.js";
import { editToml } from "./toml-settings.js";

const seeded = { seed: 6, numRuns: 300 };

it("adds to JSON of any layout, and takes it out byte for byte", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " // a, }\n", " /* b, */ ", "\n\n");
  const value = fc.constantFrom("1", '"x,"', "[]", '{"ours": [1,]}');
  const member = fc.tuple(gap, value, gap);
  fc.assert(
    fc.property(fc.array(member, { minLength: 1, maxLength: 3 }), fc.boolean(), gap, (members, comma, end) => {
      const written = members.map(([before, json, after], index) => `${before}"k${index}": ${json}${after}`);
      const text = `{${written.join(",")}${comma ? "," : ""}${end}}`;
      const file = new JsonText(text, "file");
      file.append(["ours", "list"], { a: 1 });
      file.append(["ours", "list"], 2);
      file.setMissing([], { x: 1, y: 2 });
      expect(parse(file.text)).toEqual({ ...parse(text), ours: { list: [{ a: 1 }, 2] }, x: 1, y: 2 });
      file.remove([], "ours");
      file.remove([], "x", "y");
      expect(file.text).toBe(text);
    }),
    seeded,
  );
});

describe("TOML", () => {
  const plugin = (source) => [
    { under: "marketplaces", key: "ours", value: { source } },
    { under: "plugins", key: "a@b", value: { enabled: true } },
  ];
  const file = {
    path: "config.toml",
    server: { under: [["mcp_servers"]] },
    shrink: { under: "skills", value: 3 },
    plugin,
  };
  const server = { command: 'C:\\a "b"', args: ["/状态/repertoire.cjs", "mcp"] };
  const add = (text, entry = server) => editToml(text, file, { server: entry, shrinkKeys: ["tokens"] });
  const remove = (text) => editToml(text, file, {});
  const blocks = [
    "# note [x]",
    "",
    "  ",
    "[mcp_servers]",
    '[mcp_servers."b"] # c\nargs = [\n  ["x"]\n]',
    "[skills]\nother = 1.50  ",
    "[[skills.config]]\nid = 9007199254740993",
    '[t]\n\ts = """\n[x]\n\n# y\n"""\nday = 1979-05-27',
    "[e]",
    '[plugins."c@d"]\nenabled = true',
  ];
  const layout = fc
    .tuple(fc.shuffledSubarray(blocks), fc.constantFrom("", "a = 1\n"), fc.constantFrom("", "\n"), fc.nat(2))
    .map(([chosen, start, end, everyNth]) => {
      let count = 0;
      return (start + chosen.join("\n") + end).replaceAll("\n", () => (++count % everyNth === 0 ? "\r\n" : "\n"));
    });

  it("is added to in any layout, and comes back byte for byte", () => {
    fc.assert(
      fc.property(layout, (text) => {
        const added = add(add(text, { command: "/old/repertoire", args: ["mcp"] }));
        const { mcp_servers, skills } = parseToml(added, { integersAsBigInt: "asNeeded" });
        expect([mcp_servers.repertoire, skills.tokens]).toEqual([server, 3]);
        expect(add(added)).toBe(added);
        expect(remove(added)).toBe(text);
      }),
      seeded,
    );
  });

  it("goes from the server to the plugin in any layout, and comes back byte for byte", () => {
    fc.assert(
      fc.property(layout, (text) => {
        const moved = editToml(add(text), file, { plugin: plugin("C:\\状态"), shrinkKeys: ["tokens"] });
        const { mcp_servers, marketplaces, plugins } = parseToml(moved, { integersAsBigInt: "asNeeded" });
        expect([mcp_servers?.repertoire, marketplaces.ours.source, plugins["a@b"].enabled]).toEqual([
          undefined,
          "C:\\状态",
          true,
        ]);
        expect(remove(moved)).toBe(text);
      }),
      seeded,
    );
  });

  it.each(["", "\n[hooks.state]\n"])("loses the host's notes of trust with the plugin, under %j", (header) => {
    const trust = (key) => `\n[hooks.state."${key}"]\ntrusted_hash = "sha256:1"\n`;
    const ours = ["stop", "start"]
      .map((event) => trust(`repertoire@repertoire:hooks/codex.json:${event}:0:0`))
      .join("");
    const installed = editToml("a = 1\n", file, { plugin: plugin("/home") }) + header + ours;
    expect(editToml(installed, file, { plugin: [] })).toBe(installed);
    expect(remove(installed)).toBe("a = 1\n");
    expect(remove(installed + trust("other"))).toBe(`a = 1\n${header}${trust("other")}`);
  });

  it("keeps what the user wrote below our tables", () => {
    const edited = add("a = 1\n").replace("\n[skills]", "# mine\n\n[skills]");
    const kept = remove(`${edited}other = 2\n`);
    expect(kept).toContain("# mine");
    expect(parseToml(kept)).toEqual({ a: 1, skills: { other: 2 } });
  });

  it("is refused where a header cannot extend it", () => {
    expect(() => add('mcp_servers = { a = { command = "x" } }\n')).toThrow(/config.toml gives "mcp_servers" inline/);
  });
});

it("writes one line for every Windows shell, and knows it again", () => {
  const launch = {
    node: "C:\\Program Files\\nodejs\\node.exe",
    script: "C:\\Users\\Li Na\\repertoire.cjs",
    options: ["--home", "D:\\状态"],
  };
  const line = hookCommand(launch, "codex", false, "win32");
  expect(line).toBe('C:/"Program Files/nodejs/node.exe" "C:/Users/Li Na/repertoire.cjs" hook codex --home "D:/状态"');
  expect(isOurHook(line)).toBe(true);
  expect(() => hookCommand({ ...launch, script: "C:\\100%\\repertoire.cjs" }, "codex", false, "win32")).toThrow(
    /cannot be quoted/,
  );
});

it.skipIf(process.platform === "win32")("answers Gemini CLI even when Node is gone", () => {
  const line = hookCommand({ node: "/gone/node", script: "/gone/repertoire.cjs", options: [] }, "gemini", true);
  expect(execFileSync("sh", ["-c", line], { encoding: "utf8", stdio: "pipe" })).toBe("{}\n");
});
