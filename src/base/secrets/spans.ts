/** Where a secret starts and ends in a text. */
export type Span = readonly [start: number, end: number];

/** Says whether a match is a secret, given the text just before and after it. */
export type Test = (found: string, before: string, after: string) => boolean;

const CONTEXT = 100;

export const anyOf = (...patterns: string[]): string => `(?:${patterns.join("|")})`;

/** The span of each match's first filled group, or else of the whole match. The pattern needs the `d` flag. */
export function spansOf(text: string, pattern: RegExp, test: Test = () => true): Span[] {
  const spans: Span[] = [];
  for (const { indices } of text.matchAll(pattern)) {
    const [start, end] = indices!.slice(1).find(Boolean) ?? indices![0]!;
    const before = text.slice(Math.max(0, start - CONTEXT), start);
    if (test(text.slice(start, end), before, text.slice(end, end + CONTEXT))) spans.push([start, end]);
  }
  return spans;
}
