// Puts the program in the home, in the background: from a built copy if there is one, or else by building it.
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { basename, delimiter, dirname, isAbsolute, join } = require("node:path");
const { home, isCurrent, readJson, sourcesOf } = require("./places.cjs");

/** Making this folder is the lock. It stays after a failure, so that the next try waits. */
const work = join(home, "build");
const log = join(work, "build.log");
const failure = join(work, "failed");
const RETRY_AFTER_MS = 3_600_000;
const NOT_SOURCE = [".git", "node_modules", "dist"];

const isPackage = (folder) =>
  isAbsolute(folder) &&
  fs.existsSync(join(folder, "plugin", "get-program.cjs")) &&
  isCurrent(readJson(join(folder, "package.json")).version);

const isBuilt = (folder) => fs.existsSync(join(folder, "dist", "keep.js"));

/** The packages behind a `repertoire` on the PATH: a link to its script, or on Windows a file beside node_modules. */
function installedPackages() {
  return (process.env.PATH ?? "").split(delimiter).flatMap((folder) => {
    const command = join(folder, "repertoire");
    if (!isAbsolute(folder) || !fs.existsSync(command)) return [];
    return [join(fs.realpathSync(command), "..", ".."), join(folder, "node_modules", "repertoire")];
  });
}

/** Gives a built copy that can answer meanwhile, or what to tell the user. */
function begin(host) {
  const packages = [...installedPackages(), ...sourcesOf(host)].filter(isPackage);
  const built = packages.find(isBuilt);
  const source = built ?? packages[0];
  if (!source) return { notice: "noSource" };
  try {
    fs.mkdirSync(home, { recursive: true, mode: 0o700 });
    const began = fs.statSync(work, { throwIfNoEntry: false })?.mtimeMs;
    if (Date.now() - began > RETRY_AFTER_MS) fs.rmSync(work, { recursive: true, force: true });
    fs.mkdirSync(work);
    const output = fs.openSync(log, "w");
    const how = { cwd: home, detached: true, windowsHide: true, stdio: ["ignore", output, output] };
    spawn(process.execPath, [__filename, source], how).unref();
  } catch (error) {
    if (error.code !== "EEXIST") return { built, notice: "failed", log: error.message };
  }
  return { built, notice: fs.existsSync(failure) ? "failed" : "building", log };
}

function run(command, words, options) {
  const { status, error } = spawnSync(command, words, { stdio: "inherit", windowsHide: true, ...options });
  if (status !== 0) throw error ?? new Error(`${command} ended with code ${status}.`);
}

/** In a copy, as the host may replace its own checkout at any time. */
function build(source, cwd) {
  fs.cpSync(source, cwd, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) });
  const env = { ...process.env, PATH: dirname(process.execPath) + delimiter + process.env.PATH };
  run("npm run prepare", [], { cwd, env, shell: true, timeout: RETRY_AFTER_MS / 2 });
  return cwd;
}

if (require.main === module) {
  const source = process.argv[2];
  const copy = join(work, "source");
  try {
    run(process.execPath, [join(isBuilt(source) ? source : build(source, copy), "dist", "keep.js"), home]);
    fs.rmSync(work, { recursive: true, force: true });
  } catch (error) {
    console.error(error.message);
    fs.writeFileSync(failure, "");
    fs.rmSync(copy, { recursive: true, force: true });
  }
}

module.exports = { begin };
