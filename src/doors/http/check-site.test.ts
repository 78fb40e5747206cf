import { expect, it } from "vitest";
import { siteCheck } from "./check-site.js";

it.each([
  ["127.0.0.1", { host: "localhost:7457" }, true],
  ["127.0.0.1", { host: "[::1]:7457" }, true],
  ["127.0.0.1", { host: "127.0.0.1:7457", origin: "http://127.0.0.1:7457" }, true],
  ["127.0.0.1", { host: "SKILLS.example.com" }, true],
  ["127.0.0.1", { host: "127.0.0.1:7457", origin: "https://skills.example.com" }, true],
  ["127.0.0.1", { host: "127.0.0.1:7457", origin: "http://127.0.0.1:3000" }, false],
  ["127.0.0.1", { host: "127.0.0.1:7457", origin: "null" }, false],
  ["127.0.0.1", { host: "other.example:7457", origin: "http://other.example:7457" }, false],
  ["127.0.0.1", { host: "127.0.0.1.other.example" }, false],
  ["127.0.0.1", { host: "192.0.2.7" }, false],
  ["127.0.0.1", {}, false],
  ["0.0.0.0", { host: "192.0.2.7:7457" }, true],
  ["0.0.0.0", { host: "other.example" }, false],
])("listening on %s, %j passes: %s", (address, headers, passes) => {
  const check = () => siteCheck(address, ["skills.example.com"])(headers);
  if (passes) expect(check).not.toThrow();
  else expect(check).toThrow(expect.objectContaining({ status: 403 }));
});
