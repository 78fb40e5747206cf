// The kinds of character, in order: lower case, upper case, digit, space, line break, mark, and beyond ASCII.
const BREAK = 4;
const MARK = 5;
const OTHER = 6;

const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  const kind = [/[a-z]/, /[A-Z]/, /\d/, /[ \t]/, /[\r\n]/].findIndex((pattern) => pattern.test(character));
  return kind < 0 ? MARK : kind;
});

/** In twentieths of a token: the cost of a character of each kind (columns) after one of each kind (rows). */
// biome-ignore format: a table
const COSTS = Uint8Array.from([
  1, 22, 24, 0, 20, 16, 0, 0,
  1, 5, 24, 0, 20, 16, 0, 0,
  22, 22, 8, 0, 20, 20, 0, 0,
  20, 22, 40, 3, 20, 20, 0, 0,
  20, 22, 20, 14, 1, 20, 0, 0,
  16, 18, 20, 0, 6, 5, 0, 0,
  20, 22, 20, 4, 20, 20, 0, 0,
]);

/**
 * An estimate of a text's tokens that errs high, so that a budget holds whichever model reads the text.
 * A real tokenizer takes longer to load than a whole request takes to route.
 */
export function estimateTokens(text: string): number {
  let cost = 0;
  let previous = BREAK;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const kind = code < 128 ? KINDS[code]! : OTHER;
    cost += kind === OTHER ? costBeyondAscii(code) : COSTS[previous * 8 + kind]!;
    previous = kind;
  }
  return Math.ceil(cost / 20);
}

function costBeyondAscii(code: number): number {
  if (code >= 0xd800 && code < 0xe000) return 30;
  return code >= 0x400 && code < 0x530 ? 12 : 28;
}
