import fc from "fast-check";
import { expect, it } from "vitest";
import { signatureOf } from "./signature.js";

const kindsOf = (template, values) => new Set(values.map((value) => signatureOf(template.replace("#", value)))).size;
const STATUSES = ["401", "503", "429"];

it.each([
  ["HTTP #", STATUSES],
  ["HTTP/1.1 # from https://api.example.com/v1/orders/77", STATUSES],
  ["Request failed with status code #", STATUSES],
  ["curl: (22) The requested URL returned error: #", STATUSES],
  ['API Error: # {"type":"error"}', STATUSES],
  ['{"status": #, "request": "req_81"}', STATUSES],
  ["The upload failed (#).", STATUSES],
  ["Expected 200, got #", STATUSES],
  ["# from the billing service", STATUSES],
  ["接口返回#错误", STATUSES],
  ["请求失败，状态码为 #", STATUSES],
  ["Exit code #", ["1", "127", "137"]],
  ["Command 'make' returned non-zero exit status #.", ["1", "2"]],
  ["Process exited with code #", ["1", "-1", "3221225477"]],
  ["make: *** [all] Error #", ["1", "2"]],
  ["进程退出码：#", ["1", "2"]],
  ["[Errno #] while opening /tmp/a", ["2", "13"]],
  ["killed by signal #", ["9", "15"]],
  ['open failed: "#"', ["ENOENT", "EACCES", "E2BIG"]],
  ["src/a.ts(3,1): error #", ["TS2345", "TS2304"]],
  ["error[#]", ["E0308", "E0502"]],
  ["npm ERR! code #", ["E404", "E401"]],
  ["SQLSTATE[#]", ["23505", "42P01"]],
  ['{"error": {"type": "#"}}', ["rate_limit_error", "authentication_error"]],
])("tells apart the codes in %s", (template, values) => {
  expect(kindsOf(template, values)).toBe(values.length);
});

it.each([
  "The total in row # is wrong",
  "SyntaxError at line #",
  "bad indent, line: #",
  "at run (/app/main.js:#:7)",
  "main.ts(#): unexpected token",
  "Order # was not found: HTTP 404",
  "HTTP 503 for https://api.example.com/users/#",
  "Error: # tests failed",
  "The query returned # rows",
  "Timed out after # ms",
  "Ticket ABC-# has no owner",
  'Cannot find "report #"',
  "第 # 行格式有误",
  "返回 # 条重复记录",
])("ignores the number in %s", (template) => {
  const number = fc.oneof(fc.constantFrom(...STATUSES), fc.nat(99_999).map(String));
  fc.assert(
    fc.property(number, number, (one, other) => kindsOf(template, [one, other]) === 1),
    { seed: 1 },
  );
});
