// What the plugins run when a host's own command installed them: `node start.cjs HOST hook`, or `HOST mcp`.
// A repository holds no built program, so this runs the copy in the home, and has that made if it is missing.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { home, isCurrent, program, readJson, readText, settingsFileOf } = require("./places.cjs");

const [host, job] = process.argv.slice(2);
const words = job === "hook" ? ["hook", host] : ["mcp"];

function run(folder) {
  const script = join(folder, "dist", "repertoire.cjs");
  process.argv = [process.execPath, script, ...words];
  // Under `node -e`, the command line would be read from another position.
  process.execArgv = [];
  require(script);
}

/** Hooks in the host's settings do the work already, unless what they run is gone. */
function hasOwnHooks() {
  if (!new RegExp(`repertoire(\\.cjs|\\.cmd)?\\W* hook ${host}\\b`).test(readText(settingsFileOf(host)))) return false;
  const launch = readJson(join(home, "installed.json")).hosts?.[host]?.launch;
  return !launch || [launch.launcher ?? launch.node, launch.script].every(existsSync);
}

function start() {
  const idle = (notice, fields) => require("./idle.cjs")(job, notice, fields);
  if (process.env.REPERTOIRE_HOOK === "off" || hasOwnHooks()) return idle();
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major * 100 + minor < 2019) {
    // A project may put an old Node first on the PATH. The copy's launcher knows a newer one.
    const { error } = require("node:child_process").spawnSync(join(program, "repertoire"), words, { stdio: "inherit" });
    return error && idle("oldNode");
  }
  const { version } = readJson(join(program, "origin.json"));
  if (isCurrent(version)) return run(program);
  const { built, notice, log } = require("./get-program.cjs").begin(host);
  if (built || version) return run(built ?? program);
  idle(notice, { log });
}

start();
