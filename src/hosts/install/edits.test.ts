import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, it } from "vitest";
import { JsonText } from "./json-text.js";
import { hookCommand, isOurHook } from "./launch.js";
import { TomlText } from "./toml-text.js";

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
      file.setAll([], { x: 1, y: 2 });
      expect(parse(file.text)).toEqual({ ...parse(text), ours: { list: [{ a: 1 }, 2] }, x: 1, y: 2 });
      file.remove([], "ours");
      file.remove([], "x", "y");
      expect(file.text).toBe(text);
    }),
    seeded,
  );
});

it("adds to TOML of any layout, and takes it out byte for byte", () => {
  const blocks = [
    "# note",
    "",
    '[mcp_servers."b"] # c\nargs = [\n  ["x"]\n]',
    "[skills]\nother = 1",
    "[[skills.config]]\nid = 9007199254740993",
    '[t]\ns = """\n[x]\n"""',
    "[e]",
  ];
  fc.assert(
    fc.property(fc.shuffledSubarray(blocks), fc.constantFrom("\n", "\r\n"), fc.boolean(), (chosen, end, ended) => {
      const text = `a = 1\n${chosen.join("\n")}${ended ? "\n" : ""}`.replaceAll("\n", end);
      const file = new TomlText(text, "file");
      file.setTable(["mcp_servers", "ours"], { command: 'C:\\a "b"' });
      file.setMarked("skills", "tokens", 3);
      expect([file.get(["mcp_servers", "ours", "command"]), file.get(["skills", "tokens"])]).toEqual(['C:\\a "b"', 3]);
      file.removeMarked();
      file.removeTable(["mcp_servers", "ours"]);
      expect(file.text).toBe(text);
    }),
    seeded,
  );
});

it("keeps mixed line ends in TOML", () => {
  const file = new TomlText("a = 1\r\n[skills]\nb = 2\r\n", "file");
  file.setMarked("skills", "tokens", 3);
  file.removeMarked();
  expect(file.text).toBe("a = 1\r\n[skills]\nb = 2\r\n");
});

it("refuses TOML that a header cannot extend", () => {
  const file = new TomlText('mcp_servers = { a = { command = "x" } }\n', "config.toml");
  expect(() => file.setTable(["mcp_servers", "ours"], { command: "y" })).toThrow(
    /config.toml gives "mcp_servers" inline/,
  );
});

it("writes one line for every Windows shell, and knows it again", () => {
  const launch = {
    node: "C:\\n\\node.exe",
    script: "C:\\Users\\Li Na\\repertoire.cjs",
    options: ["--home", "D:\\状态"],
  };
  const line = hookCommand(launch, "codex", "win32");
  expect(line).toBe('node "C:/Users/Li Na/repertoire.cjs" hook codex --home "D:/状态"');
  expect(isOurHook(line)).toBe(true);
  expect(() => hookCommand({ ...launch, script: "C:\\100%\\repertoire.cjs" }, "codex", "win32")).toThrow(
    /cannot be quoted/,
  );
});

it.skipIf(process.platform === "win32")("answers Gemini CLI even when Node is gone", () => {
  const line = hookCommand({ node: "/gone/node", script: "/gone/repertoire.cjs", options: [] }, "gemini");
  expect(execFileSync("sh", ["-c", line], { encoding: "utf8", stdio: "pipe" })).toBe("{}\n");
});
