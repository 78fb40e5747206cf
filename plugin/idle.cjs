// Stands in while there is no program to run, so that no prompt fails and no host reports a broken server.
const { createInterface } = require("node:readline");
const { readText } = require("./places.cjs");

const NOTICES = {
  building: {
    en: "Repertoire is building itself, once, in the background. Skills arrive in a few minutes, and its tools in the next session.",
    zh: "Repertoire 正在后台构建（只需一次）。几分钟后即可送达技能，工具将在下一个会话中可用。",
  },
  failed: {
    en: "Repertoire could not build itself ({log}), and tries again in an hour. Or run `npm install --global --install-links .` in a clone of it.",
    zh: "Repertoire 构建失败（{log}），一小时后会重试。你也可以在它的克隆目录中运行 `npm install --global --install-links .`。",
  },
  noSource: {
    en: "Repertoire's plugin cannot find its program. Run `npm install --global --install-links .` in a clone of it.",
    zh: "Repertoire 插件找不到它的程序。请在它的克隆目录中运行 `npm install --global --install-links .`。",
  },
  oldNode: {
    en: `Repertoire needs Node 20.19 or later, and found ${process.version}.`,
    zh: `Repertoire 需要 Node 20.19 或更高版本，当前为 ${process.version}。`,
  },
};

/** Tells the user once a session. */
function answerHook(notice, { log } = {}) {
  const { LC_ALL, LC_MESSAGES, LANG } = process.env;
  const language = /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || "") ? "zh" : "en";
  const isStart = /"hook_event_name":\s*"SessionStart"/.test(readText(0));
  const systemMessage = notice && isStart ? NOTICES[notice][language].replace("{log}", () => log) : undefined;
  console.log(JSON.stringify({ systemMessage }));
}

/** An MCP server that has nothing. */
function serveNothing() {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined) return;
    const serverInfo = { name: "repertoire", version: "0" };
    const result = {
      initialize: { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo },
      ping: {},
      "tools/list": { tools: [] },
    }[method];
    const error = result ? undefined : { code: -32601, message: "Method not found" };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result, error }));
  });
}

module.exports = (job, notice, fields) => (job === "hook" ? answerHook(notice, fields) : serveNothing());
