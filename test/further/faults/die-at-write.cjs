// Preloaded into a command, it kills that process at its DIE_AT-th write to a file or to the database.
// A command that lives reports how many writes it made.
const fs = require("node:fs");
const Database = require("libsql");

let writes = 0;
const isLast = () => ++writes === Number(process.env.DIE_AT);
const die = () => process.kill(process.pid, "SIGKILL");

function watch(owner, name, halfway = () => undefined) {
  const original = owner[name];
  owner[name] = function (...args) {
    if (!isLast()) return original.apply(this, args);
    halfway(original, ...args);
    die();
  };
}

watch(fs, "writeFileSync", (write, path, content, options) =>
  write(path, content.slice(0, content.length >> 1), options),
);
for (const name of ["renameSync", "rmSync", "rmdirSync", "appendFileSync"]) watch(fs, name);
require("node:module").syncBuiltinESMExports();

const { prepare } = Database.prototype;
Database.prototype.prepare = function (sql) {
  const statement = prepare.call(this, sql);
  if (/^(?:insert|update|delete|commit)/.test(sql)) for (const name of ["run", "all"]) watch(statement, name);
  return statement;
};

process.on("exit", () => fs.writeSync(2, `writes: ${writes}\n`));
