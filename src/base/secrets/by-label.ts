import { type Label, secretArguments } from "./commands.js";
import { KEY_NAME, PASSWORD_NAME, PIN_NAME, SECRET_NAME, USER_NAME, VAGUE_NAME } from "./names.js";
import { anyOf, type Span, spansOf, type Test } from "./spans.js";
import { describes, isCalledAnId, isOrdinaryValue, isUnusual, looksLikePassword, readableShare } from "./words.js";

const { raw } = String;

const CLEAR_NAME = anyOf(PASSWORD_NAME, KEY_NAME, raw`(?<![a-z ])(?:pass|pw)|\bpass(?=\S{0,2} = )|psk|_salt`);
const SESSION_NAME = raw`\bauth\b|secret_?id|[a-z]sess(?:ion)?id|sessionid(?==)|appid(?==[\w-]{24})`;

// The ways in which a name is joined to its value.

const REMARK_OR_TYPE = raw`(?: ?[[(][^\n\])]{0,30}[\])]| for \S{1,60}?|:? &?(?:str|string))`;
const YAML_BLOCK = raw`(?:[|>]-?\n {1,40})`;
const ASSIGNED = raw`["'\]]{0,4}${REMARK_OR_TYPE}? {0,40}(?:=>|[:?]=|={1,3}|:-?)(?![=:]) {0,40}${YAML_BLOCK}?`;

const PAIRED = anyOf(
  raw`["',\s{]{1,40}(?:--|parameter)?(?:value|default|body)["']? ?[:= ] {0,9}`, // name="password" value="X"
  raw`(?:"| [^<>\n]{1,200})?>(?:<!\[CDATA\[)?(?=[^<\n]{1,200}<\/)|<\/key>\s{0,40}<string>`, // <password>X</password>
  raw`(?:["'], ?|\()(?=["'][^\n"']{1,200}["']\))`, // define("PASSWORD", "X")
  raw`(?:["'][\])])? (?:\|\||\?\?|or) (?=["'])`, // env.PASSWORD || "X"
);

const SAID_TO_BE = anyOf(
  raw`(?: (?:for|of|on|to)(?: [\w.-]{1,30}){1,3})? (?:is|was|to|should be|will be|-)(?: now| still| just)?:? `,
  "(?:(?:, it)?'s(?: now)?|(?: prompt)?, (?:enter|type|use)) ",
  " ?(?:(?:就|还|都|也|默认|统一|现在){0,2}(?:是|[改设換换重]?[置定]?[为為成])|就用|填写?|输入):? ?",
);

/** The rest of a sentence, unless it turns to amounts or errors, up to a word such as "is" and then a digit or symbol. */
const LATER_LINKED = [
  raw`(?:(?!limit|count\b|length|usage|budget|port\b|line|error|[长数]|\. |", ?")[^\n。]){0,60}?`,
  raw`(?:(?:\b(?:is|was|are|to|be|as|use|try|now)|'s)\b:?|[:=是为為成用填个→]|->| -)`,
  raw`\s{0,12}(?=["']?[!-~]{0,40}[\d!@#])`,
].join("");

/** "user root, password X" and "with password X" */
const IN_A_LOGIN = raw`(?<=(?:${USER_NAME}[ :@](?!and |or )[\w.@-]{1,40}[,， ] ?|\bas \S{1,40}, |\b(?:with|use|using) (?:the )?|(?:admin|root) )\S{2,10}|(?:^|\s)密码) `;
/** "login: admin / X" */
const AFTER_USER_NAME = raw`(?:(?: is| are|[:是为用]) ?[\w.@-]{2,40}(?: ?\/ ?|[:，])| ?[\w.@-]{2,40} \/ )`;

// The value.

/** Taken as the value, so that masking twice does not take another word instead. */
const MASKED_VALUE = raw`(\[redacted\])`;
const QUOTED_VALUE = raw`[bfru@]?(?:"{1,4}(?![\s,;)\]}])([^"\n]+)"|'(?![\s,;)\]}])([^'\n]+)')`;
/** It is not the next field's name, and ends where another field or a tag begins. */
const BARE_VALUE = [
  raw`["']?(?![\w-]{1,40}:\s|[-<{[(|,;:)]|\$\{)`,
  raw`((?:(?![&;,][\w ]{1,30}=|<\/|\]\]>)[!#-&(-~À-ɏ]){1,4096})(?<![.,;:)\]}])`,
].join("");

const isQuoted = (before: string): boolean => /["']$/.test(before);

/** A variable that holds a password is named after it, so `blue_whale` there is the password itself. */
function isVariable(value: string, before: string): boolean {
  if (!/^[a-z]+(?:[A-Z_][a-zA-Z]+)+$|^[A-Z]+_[A-Z_]+$/.test(value)) return false;
  return !/pass|pwd|密码/i.test(before.slice(-15)) || /pass|pw|hash|input|value/i.test(value);
}

/** A bare word is a value in a settings file, but a variable in code and the start of a sentence in prose. */
const isLiteral: Test = (value, before, after) => {
  // A label or a message, as in "Enter your password".
  if (isQuoted(before)) return !(value.includes(" ") && /password|token|key|secret/i.test(value));
  if (isUnusual(value) || /[A-Z]=$|>$/.test(before)) return true;
  if (/[^\w-]/.test(value) || isVariable(value, before)) return false;
  if (/\w=$/.test(before)) return !/^(?:,\s|\))/.test(after);
  return !describes(value) && /^ *(?:$|[\n#]|[^\0-~])|^(?: {2}| \(|,? \w+: )/.test(after);
};

const endsClause: Test = (value, before, after) =>
  !describes(value) &&
  (isQuoted(before) || /^(?:[.,;!]?(?:$|\n|[^\0-~])|[.,;] | (?:and|but|if|so|(?:for )?now|I |[^\0-~]))/.test(after));

/** A model's tokens are counted, not secret. */
const isUnusualAndNoCount: Test = (value, before) =>
  isUnusual(value) && !(/tokens?\W*$/i.test(before) && /^[\d,.]+$/.test(value));

const isKey: Test = (value, before) =>
  (looksLikePassword(value) || (value.length >= 16 && isUnusual(value) && readableShare(value) < 0.6)) &&
  !isCalledAnId(before, value);

/** Each label, and what its value must be like. The weaker the label, the stricter the test. */
const labels: readonly (readonly [...Label, Test])[] = [
  ...secretArguments.map((label) => [...label, () => true] as const),
  [CLEAR_NAME, raw`(?:\d|_(?:base|prod|dev|test|staging))?${ASSIGNED}`, isLiteral],
  [CLEAR_NAME, PAIRED, isLiteral],
  [anyOf(PASSWORD_NAME, "secret|psk|[密秘]钥"), anyOf(SAID_TO_BE, " (?=')", IN_A_LOGIN), endsClause],
  // In a Chinese sentence about a password, a Latin word that ends it.
  ["密[码碼]|口令", raw`(?:[一-龥，]{0,12}[是为為成用:] ?)?(?=[a-z]{6,30}(?:[，。\n]|$))`, endsClause],
  [anyOf(USER_NAME, "wi-?fi|登录"), AFTER_USER_NAME, isUnusual],
  [anyOf("creds|credentials|账号密码|账密"), AFTER_USER_NAME, endsClause],
  [anyOf(PASSWORD_NAME, PIN_NAME), LATER_LINKED, isUnusual],
  [
    anyOf(SECRET_NAME, SESSION_NAME),
    anyOf(ASSIGNED, SAID_TO_BE, raw`["']?[ |\t]{1,40}`, "(?<=[^ -~])（?"),
    isUnusualAndNoCount,
  ],
  [anyOf(SECRET_NAME, VAGUE_NAME), raw`[\w.-]{0,30}${anyOf(raw`${ASSIGNED}\[?`, PAIRED, " ")}`, isKey],
  [anyOf(SECRET_NAME, raw`(?<![a-z])key\b`), LATER_LINKED, isKey],
];

const rules = labels.map(([name, link, test]) => ({
  name: new RegExp(name),
  pattern: new RegExp(anyOf(name) + link + anyOf(MASKED_VALUE, QUOTED_VALUE, BARE_VALUE), "dgi"),
  test,
}));

/** The values that a name, a flag or a sentence calls secret. The label stays, so that a lesson can still name it. */
export function byLabel(text: string): Span[] {
  // Compiling a whole rule takes a millisecond of a hook's time, so only those run whose name is there.
  const lowerCase = text.toLowerCase();
  return rules
    .filter(({ name }) => name.test(lowerCase))
    .flatMap(({ pattern, test }) =>
      spansOf(text, pattern, (value, before, after) => !isOrdinaryValue(value) && test(value, before, after)),
    );
}
