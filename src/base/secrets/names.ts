import { anyOf } from "./spans.js";

// What people and programs call a secret, as patterns that ignore case.

export const PASSWORD_NAME = anyOf(
  "pass(?:word|wd|[ _-]?phrase|code|wort)",
  "pswd",
  "(?<!old)pwd",
  String.raw`\bpw\b`,
  "密[码碼]",
  "口令|解压码",
);

export const KEY_NAME = anyOf(
  "secret(?!ar)|token(?!i[sz])|credentials?",
  "(?:api|app|access|private|secret|account|auth|client|master|signing|encryption|license|subscription|shared)[ _-]?key",
  "(?:aes|jwt|hmac|cipher|crypto|pragma|isakmp)[ _-]?key",
  "[密秘私金][钥鑰]|令牌|凭[证据]|授权码",
);

export const PIN_NAME = anyOf(
  "(?<![a-z])(?:pin|t?otp|cv[vc]|(?:recovery|backup|verification|access|security|2fa|mfa) codes?)(?![a-z])",
  "(?:验证|校验|恢复|激活|安全|提取|访问|pin ?)码",
);

const SHORT_NAME = "(?:(?<!by|com|high|low|band|tests? |--- )pass|pw|psw|(?<![a-z])(?:psk|creds?|pat|[as]k))(?![a-z])";

export const SECRET_NAME = anyOf(PASSWORD_NAME, KEY_NAME, PIN_NAME, SHORT_NAME);

/** As often the name of something harmless. */
export const VAGUE_NAME = anyOf(
  "key|auth(?!or(?!i[sz]))|session|cookie|(?:sid|sig|signature)(?![a-z])",
  "salt|pepper|seed|hmac|jwt|[cx]srf|licen[sc]e|community|bearer|basic",
);

export const USER_NAME = anyOf(String.raw`\b(?:log ?in|user(?:name)?|account|root|admin)\b`, "[账帐帳][号户號]|用户名");
