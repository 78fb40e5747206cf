import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { redact } from "../redact.js";

const linesOf = (name) =>
  readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.replaceAll("⏎", "\n"));

// A form names the weakest value that it must give up. The keys are joined here so that no scanner takes them for leaks.
const keys = ["9f86d081884c7d65".concat("9a2feaa0c55ad015"), "Yx8Kq2mZp4Lw9Rt6".concat("Vb3Nc7Hd1Fg501")];
const passwords = ["Qw3rty88z", "Xk9#mP2!vL7q", "Summer2024"];
const values = { key: keys, password: passwords, word: [...passwords, "sunflower"] };
const BLANK = /‹(\w+)›/;

it.each(linesOf("forms"))("masks the secret in %s", (form) => {
  for (const value of values[BLANK.exec(form)[1]]) {
    const masked = redact(form.replace(BLANK, value));
    expect(masked).not.toContain(value.slice(-6));
    expect(masked).not.toContain(value.slice(0, 6));
    expect(redact(masked)).toBe(masked);
  }
});

it.each(linesOf("ordinary"))("leaves %s", (text) => expect(redact(text)).toBe(text));

it("masks a bot's token, and a random key that nothing names", () => {
  expect(redact(`the bot is 1234567890:AA${keys[1]}xyz`)).toBe("the bot is [redacted]");
  expect(redact(`try ${keys[1]} instead`)).toBe("try [redacted] instead");
});

it("masks any generated password that is assigned in quotes", () => {
  const property = fc.property(fc.stringMatching(/^[A-Za-z\d][A-Za-z\d!@#%^&*+=_-]{7,30}\d$/), (value) => {
    expect(redact(`password: "${value}"`)).toBe('password: "[redacted]"');
  });
  fc.assert(property, { seed: 1 });
});
