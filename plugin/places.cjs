const { readFileSync } = require("node:fs");
const { join, resolve } = require("node:path");

const { env } = process;
const userHome = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || require("node:os").homedir();
const home = resolve((env.REPERTOIRE_HOME || "~/.repertoire").replace(/^~(?=$|[\\/])/, () => userHome));

const folders = {
  claude: env.CLAUDE_CONFIG_DIR || join(userHome, ".claude"),
  codex: env.CODEX_HOME || join(userHome, ".codex"),
  gemini: join(env.GEMINI_CLI_HOME || userHome, ".gemini"),
};

/** Empty if it cannot be read. */
function readText(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

function readJson(path) {
  try {
    return JSON.parse(readText(path)) ?? {};
  } catch {
    return {};
  }
}

/** Whether a program of this version is at least as new as the plugin. */
function isCurrent(version) {
  const wanted = require("./.claude-plugin/plugin.json").version;
  // The comparison loads locale data, which costs milliseconds.
  return version === wanted || version?.localeCompare(wanted, "en", { numeric: true }) > 0;
}

/** Where the repository or package may lie that the host took this plugin from. */
function sourcesOf(host) {
  const folder = folders[host];
  const plugins = env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(folder, "plugins");
  const table = /^\[marketplaces\.repertoire\][^[]*?^source = (["'])(.*)\1/m.exec(
    readText(join(folder, "config.toml")),
  );
  return [
    join(__dirname, ".."),
    readJson(join(plugins, "known_marketplaces.json")).repertoire?.installLocation,
    join(folder, ".tmp", "marketplaces", "repertoire"),
    table?.[2],
  ].filter(Boolean);
}

const settingsFileOf = (host) => join(folders[host], host === "codex" ? "hooks.json" : "settings.json");

module.exports = { home, program: join(home, "program"), isCurrent, readJson, readText, settingsFileOf, sourcesOf };
