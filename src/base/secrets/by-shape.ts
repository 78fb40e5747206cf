import { type Span, spansOf, type Test } from "./spans.js";

/** Vendors' prefixes. Keys that look random are found without one, so these matter for short and hexadecimal keys. */
const PREFIX = [
  "(?:sk|pk|rk|ak|key|pul|xai|pplx|pypi|xapp|xox[a-z]|gl[a-z]{2,5}|xkeysib|PMAK|NRAK|HRKU|API|sq0[a-z]{3}|AGE-SECRET-KEY)[-_]",
  "(?:gh[pousr]|github_pat|hf|npm|whsec|gsk|rep|shp[a-z]{2}|do[opr]_v1|sntry[su]|rubygems|sgp|sbp|lsv2|shippo|secret|lin_api)_",
  String.raw`AIza|ya29\.|SG\.|hv[sbr]\.|dapi|SK(?=[\da-f]{32}\b)|pat\w{14}\.`,
].join("|");
/** What follows a prefix in a key, and not in a name such as `sk-learn-style-estimators`. */
const NO_WORDS = String.raw`(?=[\w.-]{0,40}(?:(?<=k_live_|k_test_)|\d[A-Za-z]+\d|[A-Z]\w?[A-Z]|\d{6}))`;

// In each shape the secret is the first group, or else the whole match.

const keys = [
  /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z\d ]{0,40}-----|$)/dg,
  new RegExp(String.raw`(?<![\w-])(?:${PREFIX})${NO_WORDS}[\w.-]{15,}\w`, "dg"),
  /\b(?:AKIA|ASIA|LTAI|AKID|AKLT)[A-Za-z\d]{12,60}\b/dg,
  // JSON Web Tokens, and the keys of Telegram, Mailchimp and Zhipu.
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/dg,
  /(?<!\d)\d{8,10}:AA[\w-]{30,}|\b[\da-f]{32}(?:-us\d\d?|\.[A-Za-z\d]{16})\b/dg,
  // Password hashes, which can be cracked.
  /\$(?:2[abxy]|[156y]|apr1|argon2id?)\$[\w$./+=,]{20,}/dg,
];

const addresses = [
  // The password in a URL, in a connection string with no scheme, in Oracle's, and in a line of .pgpass.
  /:\/\/[^\s:/]{0,100}:(?!\d+\/|\$[{A-Z]|[{<[])([^\s"']{1,200})@(?=[\w[/])/dg,
  /:\/\/([\w-]{20,200})@/dg,
  /(?<![\w:/.@-])(?!mailto|npm)\w{1,40}:(?![/$[{])([^\s"']{4,200})@(?!sha\d)(?=[a-z(]|\d+\.\d+\.\d+\.)/dgi,
  /(?:\b(?:sqlplus|expdp|impdp|rman|conn(?:ect)?) (?:-\w+ )?|:thin:)\w{1,40}\/(?!\[)([^\s"']{3,99})(?:@| as sys)/dgi,
  /(?<!\S)[\w.*-]{1,99}:(?:[56]4\d\d|\*):[\w*-]{1,60}:[\w*-]{1,60}:(?!\[)(\S+)/dg,
  /(?:hooks\.(?:slack|zapier)\.com\/\w+|\/api\/webhooks|\/bot\/v2\/hook|\/webhookb2)\/([\w/@-]+)/dg,
  // E-mail addresses.
  /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?<!:\/\/[^\s?]{1,200})(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}\b/dgi,
];

const phrases = [
  /\b(?:set-)?cookie["']?[: ] *["']?([\w.-]{1,100}=[^\r\n"']+)/dgi,
  // The words that restore a wallet, a pass phrase, an app password in groups of four, and a password in Chinese.
  /(?:mnemonic|(?:seed|recovery)[ _]?phrase|助记词)[^\n]{0,30}?[:=是s] *["']?\s?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})\b/dgi,
  /(?:pass ?phrase(?: is|["']? ?[:=])|(?:password|secret) ?[:=](?=[a-z ]{1,99}(?:\n|$))) *(?!(?:[a-z]+ ){0,5}(?:the|to|for|not|and|an?|in|of|is|be|must|your) )((?:[a-z]{2,12} ){2,9}[a-z]{2,12})\b/dgi,
  /(?:pass|密码)[^\n]{0,40}?(?:[:=是]|is) ?["']?((?:[a-z]{4} ){3}[a-z]{4})\b(?! [a-z])/dgi,
  // "use X as the password" and "X is the Wi-Fi password"
  /(?:^|[\n.,] ?|\b[Uu]se )(?!problem)([a-z]{6,30}) [ia]s (?:the|my|our) (?:[\w-]{1,20} )?password(?! [a-z])/dg,
  /密[码碼][是为為:]{1,2} ?([一-龥]{1,8}\d{3,12})(?![\w一-龥])/dg,
];

/** Chinese identity and mobile numbers, and US social security and phone numbers. */
const personalNumbers = [
  /(?<![\w.])\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx](?!\w)/dg,
  /(?<![\w.])(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}(?!\w)/dg,
  /(?<![\w-])(?:\d{3}-\d\d-\d{4}|(?:\+1[ -])?(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4})(?![\w-])/dg,
];

const cards = [/(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,15}(?![\w-])/dg];

/** A group runs only on a text with its sign, as compiling its patterns would cost every prompt time. */
const groups: readonly { sign: RegExp; shapes: readonly RegExp[]; test?: Test }[] = [
  { sign: /-----|[!-~]{16}/, shapes: keys },
  { sign: /[@/]|:\S/, shapes: addresses },
  { sign: /cookie|mnemonic|phrase|pass|secret|[密助]/i, shapes: phrases },
  { sign: /\d{4}/, shapes: personalNumbers },
  { sign: /\d{4}/, shapes: cards, test: passesLuhn },
];

/** The secrets and personal numbers that have a known format. */
export function byShape(text: string): Span[] {
  return groups
    .filter(({ sign }) => sign.test(text))
    .flatMap(({ shapes, test }) => shapes.flatMap((shape) => spansOf(text, shape, test)));
}

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, place) => total + (place % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit),
    0,
  );
  return sum % 10 === 0;
}
