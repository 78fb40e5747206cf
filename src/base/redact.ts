const MASK = "[redacted]";
/** Not a character, so no text holds it. */
const GAP = "\uffff";

const SECRET_NAME = `(?:pass(?:word|wd|phrase|code)|pwd|secret|token|(?:api|access|private|secret|account|signing|encryption)[_ -]?key|credentials?)`;

/** Every repeat is bounded, or cannot start twice in one word, so hostile text takes linear time. */
const whole: readonly RegExp[] = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  /(?<![\w-])(?:sk|pk|rk)[-_](?=[\w-]{0,60}[\dA-Z])[\w-]{16,}/g,
  /(?<![\w-])(?:gh[pousr]_|github_pat_|glpat-|xox[abeoprs]-|xapp-|hf_|npm_|pypi-|whsec_|gsk_|xai-|rep_|AIza|ya29\.|SG\.)(?=[\w.-]{0,60}[\dA-Z])[\w.-]{18,}/g,
  /\b(?:AKIA|ASIA|LTAI|AKID)[A-Za-z\d]{12,40}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<![\w.+-])(?!git@)[\w.+-]{1,64}@(?:[a-z\d-]{1,63}\.){1,6}[a-z]{2,24}\b/gi,
  // Chinese identity and mobile numbers, and US social security and phone numbers.
  /(?<![\w.])\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx](?!\w)/g,
  /(?<![\w.])(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}(?!\w)/g,
  /(?<![\w-])(?:\d{3}-\d\d-\d{4}|(?:\+1[ -])?(?:\(\d{3}\) ?|\d{3}-)\d{3}-\d{4})(?![\w-])/g,
];

/** The first group names the secret and stays, so that a lesson can still name the variable. */
const labelled: readonly RegExp[] = [
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /\b((?:Bearer|Basic) +)(?=[\w.~+/=-]{0,60}[\d=])[\w.~+/=-]{12,}/g,
  /\b((?:set-)?cookie["']?: *["']?)[\w.-]{1,100}=[^\r\n"']+/gi,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|\/bot\/v2\/hook\/)[\w/-]+/g,
  /([?&](?:key|sig|signature|x-amz-signature)=)[\w%.~+/=-]{12,}/gi,
  new RegExp(
    String.raw`(${SECRET_NAME}\\?["']?[ \t]{0,4}(?:=>?|[:：])[ \t]{0,4}\\?["'])(?![$<{[])[^\r\n"'\\]{4,}`,
    "gi",
  ),
  new RegExp(
    String.raw`(${SECRET_NAME}(?:=|[ \t]{0,4}[:：=][ \t]{0,4}(?=[!-~]{0,60}[\d!@#%^*_+/])))(?![$<{["'\\=]|\d{1,3}\b|process\.env|os\.environ)[!#-%'-+\--:<-~]{4,}`,
    "gi",
  ),
  new RegExp(String.raw`(--[a-z-]{0,20}${SECRET_NAME} +["']?)(?![$<-])[^\s"']{4,}`, "gi"),
  new RegExp(String.raw`(\b${SECRET_NAME} (?:is|was) +["'\x60]?)(?=[!-~]{0,60}[\d!@#%^*])[^\s"'\x60,]{6,}`, "gi"),
  /((?:密码|口令|密钥|秘钥|令牌|验证码)[ \t]{0,4}(?:[是为:：=]{1,2}[ \t]{0,4}|(?=[!-~]{0,60}\d)))(?!\[redacted)[!-~]{4,}/g,
];

const CARD = /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,15}(?![\w-])/g;

/** Masks keys, passwords and personal numbers. It runs on all text before it is stored or sent to a model to learn from. */
export function redact(text: string): string {
  let clean = text;
  for (const pattern of labelled) clean = clean.replace(pattern, `$1${MASK}`);
  // In JSON, the letter of an escaped line break would join the secret after it, and so hide it.
  clean = clean.replace(/\\[nrt]/g, `$&${GAP}`);
  for (const pattern of whole) clean = clean.replace(pattern, MASK);
  return clean.replace(CARD, (digits) => (passesLuhn(digits) ? MASK : digits)).replaceAll(GAP, "");
}

/** Redacts, then keeps the start and the end, which is where errors show. Cutting first could split a secret. */
export function redactWithin(text: string, limit: number): string {
  const clean = redact(text);
  if (clean.length <= limit) return clean;
  const kept = Math.floor((limit - 3) / 2);
  return `${clean.slice(0, kept)} … ${clean.slice(-kept)}`;
}

function passesLuhn(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce(
    (total, digit, place) => total + (place % 2 ? ((digit * 2) % 10) + Number(digit > 4) : digit),
    0,
  );
  return sum % 10 === 0;
}
