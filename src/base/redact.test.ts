import fc from "fast-check";
import { expect, it } from "vitest";
import { redact, redactWithin } from "./redact.js";

// Joined here so that no scanner takes this file for a leak.
const tail = "A1b2C3d4E5f6G7h8I9j0K1l2";

it.each([
  [`use sk-${tail} now`, "use [redacted] now"],
  [`密钥是sk-ant-${tail}，谢谢`, "密钥是[redacted]，谢谢"],
  [`ghp_${tail}`, "[redacted]"],
  [`Authorization: Bearer ${tail}`, "Authorization: Bearer [redacted]"],
  ["DB_PASSWORD=hunter2 npm start", "DB_PASSWORD=[redacted] npm start"],
  ['{"api_key": "plain words"}', '{"api_key": "[redacted]"}'],
  ["postgres://app:hunter2@localhost/shop", "postgres://app:[redacted]@localhost/shop"],
  ["my password is hunter2!", "my password is [redacted]"],
  ["密码：abc12345 手机 13800138000", "密码：[redacted] 手机 [redacted]"],
  ["mail someone@example.com, card 4111 1111 1111 1111", "mail [redacted], card [redacted]"],
  ["-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----\nnext", "[redacted]\nnext"],
])("masks %s", (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

it.each([
  "set API_KEY=$OPENAI_API_KEY first",
  "the token budget is 8000; max_tokens=512",
  "reset the password and tell the user",
  "git clone git@example.com:team/app.git at 1735689600000",
  "sk-learn-style-estimators and task-runner-configuration",
])("leaves %s", (text) => expect(redact(text)).toBe(text));

it("never keeps a key, wherever the text is cut", () => {
  const property = fc.property(fc.string(), fc.string(), fc.integer({ min: 10, max: 80 }), (before, after, limit) => {
    const kept = redactWithin(`${before} sk-${tail} ${after}`, limit);
    expect(kept).not.toContain(tail.slice(4, 12));
    expect(kept.length).toBeLessThanOrEqual(limit);
  });
  fc.assert(property, { seed: 1 });
});
