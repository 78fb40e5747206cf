import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("http", {
  noOperation: {
    en: "There is no such operation. GET /api/openapi.json lists them.",
    zh: "没有这个操作。GET /api/openapi.json 会列出全部操作。",
  },
  wrongMethod: { en: "Call operations with POST.", zh: "请用 POST 调用操作。" },
  noPath: {
    en: "There is nothing at this path. The API is under /api/ and MCP is at /mcp.",
    zh: "这个路径下没有内容。API 在 /api/ 下，MCP 在 /mcp。",
  },
  noToken: {
    en: "Send a token in the header `Authorization: Bearer TOKEN`. `repertoire token create NAME` makes one.",
    zh: "请在请求头 `Authorization: Bearer TOKEN` 中提供令牌。可以用 `repertoire token create NAME` 新建一个。",
  },
  wrongHost: {
    en: "This server does not answer to that host name. Add it with `serve --name`.",
    zh: "这台服务器不响应该主机名。请在启动时用 `serve --name` 添加它。",
  },
  otherSite: { en: "Pages of other sites may not call this server.", zh: "其他网站的页面不能调用这台服务器。" },
  failed: { en: "The server failed to answer. Its log has the cause.", zh: "服务器未能响应，原因见它的日志。" },
  noDatabase: { en: "The server cannot reach its database.", zh: "服务器连不上数据库。" },
  rateLimited: {
    en: "Too many requests: the limit is {limit} at once, then {perSecond} a second (the rateBurst and ratePerSecond settings).",
    zh: "请求过于频繁：一次最多 {limit} 个，之后每秒 {perSecond} 个（设置项 rateBurst 和 ratePerSecond）。",
  },
  notJson: { en: "The body must be JSON: {problem}", zh: "请求体必须是 JSON：{problem}" },
  tooDeep: {
    en: "The body nests more than {limit} deep (the maxBodyDepth setting).",
    zh: "请求体的嵌套超过了 {limit} 层（设置项 maxBodyDepth）。",
  },
  tooLarge: {
    en: "The body is over {limit} bytes (the maxBodyBytes setting). Send it in parts.",
    zh: "请求体超过了 {limit} 字节（设置项 maxBodyBytes）。请分批发送。",
  },
  cutOff: { en: "The request ended before its body did.", zh: "请求体还没传完，请求就结束了。" },
  portInUse: {
    en: "it is in use.",
    zh: "端口已被占用。",
    advice: { en: "Choose another with --port.", zh: "请用 --port 换一个。" },
  },
  cannotListen: {
    en: "Cannot listen on port {port} of {host}: {problem}",
    zh: "无法监听 {host} 的 {port} 端口：{problem}",
  },
});
