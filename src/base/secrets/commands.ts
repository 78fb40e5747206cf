import { KEY_NAME, PASSWORD_NAME } from "./names.js";
import { anyOf } from "./spans.js";

const { raw } = String;

/** A name, and what stands between it and its value. */
export type Label = readonly [name: string, link: string];

const flagOf = (commands: string, flag: string): Label => [raw`\b(?:${commands})`, raw`\b[^\n|;]{0,200}? ${flag}`];

const CLEAR_NAME = anyOf(PASSWORD_NAME, KEY_NAME, "(?<!by)pass");

/** The places in commands, settings files, SQL and calls where whatever follows is a secret. */
export const secretArguments: readonly Label[] = [
  // --password X, -storepass X, and ENV DB_PASSWORD X
  [CLEAR_NAME, raw` (?<=(?:(?<![\w-])-|(?:\b(?:set)?ENV|\bsetx|_param|#define|\bconfig\w{0,3} set) )[\w.-]{2,50} ) *`],
  // -u admin:X
  [raw`(?<!\S)(?:-u|-a|--(?:proxy-)?user|--auth)`, raw`[ =]?["']?[\w.@\\-]{1,60}[:%](?!\d{1,5}\b|\/)`],
  // -u admin -p X, where X is no port. To MySQL a word after a space is the database.
  [" -u ", raw`[\w.@\\-]{1,60} -p (?<!(?:mysql|mariadb)[^\n]{0,200})(?![\d:.]{1,21}(?!\S))`],
  flagOf(raw`(?:mysql|mariadb)[\w-]{0,9}|7za?|(?:un)?rar`, raw`-p(?!\d?330\d)`),
  flagOf(
    raw`sshpass|(?:docker|podman|registry|az|oc|cf) login|mongo\w{0,9}|twine|useradd|security \w{1,9}-keychain`,
    raw`-p ?(?!\d+:\d)`,
  ),
  flagOf(raw`sqlcmd|[io]sql|bcp|(?:un)?zip|ipmitool|mosquitto_\w{3}`, raw`-P (?!\d?883\b)`),
  flagOf("redis-cli", "-a "),
  flagOf(raw`ldap\w{1,9}|security add-\w{1,9}-password`, "-w "),
  flagOf("ssh-keygen", "-N "),
  flagOf(raw`snmp\w{3,9}`, "-[cax] "),
  flagOf("openssl", "(?:-k |pass:)"),
  flagOf("mysqladmin", "password "),
  flagOf("acl setuser", ">"),
  flagOf("sudo|chpasswd|secret", "<<< ?"),
  flagOf("secrets?|secretsmanager|put-parameter", "--(?:value|body|secret-string)[ =]"),
  flagOf("netsh", "key=(?!clear)"),
  [raw`\bidentified `, raw`(?:with \w{1,30} )?by (?=["']|\w{1,60};|\S{1,60}\d)`],
  [raw`\b(?:ht|mosquitto_)passwd `, raw`-\w{0,4}b\w{0,4} (?:\S{1,99} ){1,2}`],
  [raw`\b(?:net user|add_user|change_password|user-secrets set) `, raw`\S{1,60} `],
  [
    raw`\b(?:requirepass|auth_pass|psksecret|pre-shared-key|masterauth|rootpw|bindpw|(?:vault|wandb) login|snmp-server community)`,
    " +",
  ],
  [raw`\b(?:convertto-securestring|encrypt_string|(?:re)?set-[a-z]{2,9}-password)`, "(?: -string)? +"],
  // echo X | sudo -S
  [
    raw`\b(?:echo|printf) `,
    raw`(?:-\w )?(?=[^\n|]{1,200}\|[^\n|]{0,99}(?:sudo -S|passwd|-stdin|with-token|secret set|kinit))`,
  ],
  // A line of .netrc.
  [raw`\blogin `, raw`\S{1,60}\s{1,20}password (?=\S{1,99} *(?:\n|$))`],
  [raw`\bauthorization`, raw`["']? ?[:=,] ?["']?(?:bearer|basic|token|bot|apikey|ntlm|negotiate) +(?=\S{8})`],
  // login("admin", "X")
  [
    "(?:auth(?!or)|login|credential)",
    raw`\w{0,20}(?: ?[=:] ?)?[([](?:[^\n,()]{1,99}, ?){1,2}(?=["'][^\n"']{1,99}["'][)\]])`,
  ],
  // jwt.sign(payload, "X")
  [
    raw`(?:jwt\.(?:sign|verify|encode|decode)|hmac|aes_..crypt|simple_bind_s|wifi\.begin)\(`,
    raw`[^\n()]{1,99}?, ?(?=["'])`,
  ],
  // A password that a script types or hashes.
  ["assword", raw`[^\n]{0,20}?(?:\s{1,9}send(?:line)?[ (]|\.(?:fill|type|send_?keys)\()(?=["'])`],
  [raw`\bb?crypt`, raw`(?:\.\w{4,12})?\((?=b?["'])`],
  // connect(host, "root", "X")
  [raw`(?:connect(?:ion)?|\bpdo|mysqli|ftp|plainauth)\(`, raw`(?:[^\n,()]{1,99}, ?){2}(?=["'])`],
];
