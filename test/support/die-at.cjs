// Preloaded into a command, it kills that process just before its DIE_AT-th write to a skill or to the note of one.
const fs = require("node:fs");

let writes = 0;
for (const name of ["mkdirSync", "writeFileSync", "chmodSync", "renameSync", "rmSync", "rmdirSync"]) {
  const original = fs[name];
  fs[name] = (path, ...rest) => {
    const concerned = [path, rest[0]].some((one) => /\.repertoire-|[\\/](writing|invoices)\b/.test(String(one)));
    if (concerned && ++writes === Number(process.env.DIE_AT)) process.kill(process.pid, "SIGKILL");
    return original(path, ...rest);
  };
}
require("node:module").syncBuiltinESMExports();
