/** Short forms that people type, and that skills' descriptions usually spell out. */
const LONG_FORMS: Readonly<Record<string, string>> = {
  a11y: "accessibility",
  db: "database",
  deps: "dependencies",
  e2e: "end-to-end",
  i18n: "internationalization",
  k8s: "kubernetes",
  perf: "performance",
  pr: "pull request",
  prs: "pull requests",
  tdd: "test-driven development",
};
const SHORT_FORM = new RegExp(String.raw`(?<![\w./@-])(?:${Object.keys(LONG_FORMS).join("|")})(?![\w/-]|\.\w)`, "gi");

/** Adds the long forms at the end, where they break no trigger's phrase. */
export function spelledOut(words: string): string {
  const long = new Set(words.match(SHORT_FORM)?.map((short) => LONG_FORMS[short.toLowerCase()]));
  return long.size > 0 ? `${words} (${[...long].join(", ")})` : words;
}
