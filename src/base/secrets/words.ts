// What a word looks like, whatever stands around it.

/** A variable, a template, a path, a URL, or a blank to fill in. */
const PLACEHOLDERS = [
  /^\$(?:[{(]|[A-Z_\d]+$|[a-z_]+$|env:)|\$\{|^[%#]?\{|^%(?:\w+%$|s$|Y-)/,
  /^(?:~|\.\.?)?\/[a-z]+\/|^(?:[a-z]+:)?\/\/|^(?:file|env):/,
  /^<.*>$|^\[redacted|^[*xX.…•]+$|(?:^|[_-])(?:your|YOUR)[ _-]|^[A-Z_]*(?:PASSWORD|TOKEN|KEY|SECRET)$/,
];
/** A call, an index or a member. */
const EXPRESSIONS = [
  /^!?[a-z_$][\w$]*(?:(?:\??\.|::|->)[a-z_$][\w$]*)*[([<](?:$|[)\]]|[a-z_]{3})/i,
  /^[a-z_]+(?:\??\.[a-z_]+)+(?:!?$|\()/i,
];
/** Types, constants, and the words that follow a secret's name in a sentence about it. */
const COMMON_WORDS = new Set(
  `str text function object bool boolean int number any true false null nil none yes include same-origin flag option
  argument parameter field and for the with that this here there below above wrong correct incorrect valid invalid empty
  blank weak strong long short set reset fine right safe secure hidden shown sent optional unknown same different good
  gone lost login work auth authentication input plaintext case-sensitive bcrypt argon2 md5 sha256`.split(/\s+/),
);

/** Whether a value is no secret even where a label points at it. */
export function isOrdinaryValue(value: string): boolean {
  if (value.length <= 2 || COMMON_WORDS.has(value.toLowerCase())) return true;
  return [...PLACEHOLDERS, ...EXPRESSIONS].some((pattern) => pattern.test(value));
}

/** Such as "expired" or "missing": in a sentence it tells of the secret, and is not it. */
export const describes = (word: string): boolean => /^[a-z]+(?:ed|ing|ble|(?<!f)ly)$/i.test(word);

const PATH = /^~\/|^\.{0,2}\/[a-z.]{2}|^[A-Z]:\\|(?:^|[/.])[a-z_-]{3,}\/|^[\w./-]+\.[a-z]{1,5}(?:[:#]L?\d+)*$/;
const STANDARD =
  /^(?:sha|md|utf|base|argon|bcrypt|libx|o?auth|[ehr]s|aes|rsa|ed|pbkdf|pkcs|python|ipv|u?int|float|win|http|tls|gpt|iso|rfc|cve|ghsa)-?\d/i;
const VERSION_DATE_OR_AMOUNT =
  /(?:^|[@^~=-])v?\d+\.[\dx]|(?:@v?|[_-]v)\d\d?$|^\d+[:-]\d\d[:-]\d\d|^\d{1,5}-?[a-z]{1,7}$/;
const NAMES_AN_ID =
  /(?:(?:\b|_)(?:ids?|[ug]uid|ID)|[a-z]I[dD]|ommit|[Hh]ash|(?:sha|SHA|md|MD)\d*|hecksum|igest|[Ee][Tt]ag|ingerprint|integrity|h1|base64,|ssh-\w+|提交|(?:[Cc]ache|[Pp]ublic|PUBLIC|dempotency).{0,16})["')]?(?: is)?[ :=-]{0,4}["']?$/;
const LEADS_TO_HASH = /(?:\b(?:user|request|job|run|order|at|in|from|of|for|since) |(?:session|Session)["':= ]{1,4})$/;

/** Whether the text before a word calls it an id, a hash or a public key. */
export function isCalledAnId(before: string, word: string): boolean {
  return NAMES_AN_ID.test(before.slice(-40)) || (isHex(word) && LEADS_TO_HASH.test(before.slice(-20)));
}

/** A hash or a UUID. Only a label tells it from a key. */
export const isHex = (word: string): boolean => /^(?:0x)?(?:[\da-f-]+|[\dA-F-]+)$/.test(word);

const isMixedCase = (word: string): boolean => /[a-z]/.test(word) && /[A-Z]/.test(word);

/** The share of a word's letters and digits that can be pronounced. In random text it is about a fifth. */
export function readableShare(word: string): number {
  const parts = word.match(/[A-Z][a-z]{2,}|[a-z]{3,}|(?<![^\W_])[A-Z]{3,}(?![a-z])/g) ?? [];
  const readable = parts.filter((part) => /[aeiouy]/i.test(part) && !/[^aeiouy]{5}/i.test(part));
  return readable.join("").length / word.replace(/[\W_]/g, "").length;
}

/** Such as `hunter2` or `123456`: no word, path, version or amount, and so a secret where a label points at it. */
export function isUnusual(word: string): boolean {
  if (word.length < 4 || [PATH, STANDARD, VERSION_DATE_OR_AMOUNT].some((known) => known.test(word))) return false;
  return /\d|\w[!@#$%^&*]/.test(word) || (word.length >= 12 && readableShare(word) < 0.5);
}

/** Such as `Tr0ub4dor`, `Summer2024` or `admin@123`, and unlike `Base64Encoder`. */
export function looksLikePassword(word: string): boolean {
  const isCodeOrLink =
    /^\$\D|%[\dA-F]{2}|&&|@[\da-f]{7,8}$|@[a-z\d-]+\.[a-z]{2}|^[A-Z]*#\d+$|^#[\dA-Fa-f]{6}$|\\u/.test(word);
  if (word.length < 7 || !/[a-z]/i.test(word) || isCodeOrLink || isHex(word) || !isUnusual(word)) return false;
  if (/\w[!@#$%^&*]/.test(word)) return /\d/.test(word) || (isMixedCase(word) && /^\w+[@#!]\w+!?$/.test(word));
  if (/^[a-z]{2,}_?\d{3,}$|[a-z]\d+[a-z]+\d/i.test(word)) return true;
  return isMixedCase(word) && (/[a-z]\d+[a-z]/.test(word) || readableShare(word) < 0.5);
}

/** Such as a generated key: long, and with little in it that can be read. */
export function looksRandom(word: string): boolean {
  const [longest = ""] = word.split(/[_.-]/).sort((one, other) => other.length - one.length);
  if (longest.length < 12 || isHex(longest) || PATH.test(word)) return false;
  // Ids in one case, such as ULIDs, are shorter.
  if (!isMixedCase(longest)) return longest.length >= 28 && (longest.match(/\d+/g)?.length ?? 0) >= 3;
  return readableShare(longest) < (/\d/.test(longest) ? 0.55 : 0.3);
}
