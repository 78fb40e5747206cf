// Preloaded into a command, it kills that process just before the DIE_AT-th call, among the file functions
// named in DIE_IN, on a path that matches DIE_ON.
const fs = require("node:fs");

const { DIE_AT, DIE_IN, DIE_ON } = process.env;
let calls = 0;
for (const name of DIE_IN.split(" ")) {
  const original = fs[name];
  fs[name] = (...args) => {
    const concerned = args.slice(0, 2).some((path) => typeof path === "string" && new RegExp(DIE_ON).test(path));
    if (concerned && ++calls === Number(DIE_AT)) process.kill(process.pid, "SIGKILL");
    return original(...args);
  };
}
require("node:module").syncBuiltinESMExports();
