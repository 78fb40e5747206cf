import { choice, count, number, text, texts } from "../setting.js";

export const server = {
  serverHost: text("127.0.0.1", "The address that `serve` listens on.", { variable: "REPERTOIRE_SERVER_HOST" }),
  serverPort: count(7457, "The port that `serve` listens on; 0 takes any free one.", {
    max: 65_535,
    variable: "REPERTOIRE_SERVER_PORT",
  }),
  serverNames: texts([], "The host names under which the server is reached, besides localhost."),
  serverLog: choice(["notable", "all", "none"], "Which requests the server logs: changes and failures, all, or none."),
  maxBodyBytes: count(8_388_608, "The largest request body that the server reads.", { min: 1 }),
  maxBodyDepth: count(100, "How deep the JSON of a request body may nest.", { min: 1 }),
  rateBurst: count(2_000, "How many requests one token may send at once.", { min: 1 }),
  ratePerSecond: number(500, "How many requests a second one token may keep up.", { min: 0.001 }),
  tokenCacheSeconds: number(0.5, "How long a server may go on accepting a token that was revoked elsewhere."),
  shutdownSeconds: number(10, "How long a stopping server waits for the requests that it has begun."),
  healthOutcomes: count(5, "How many outcomes a skill needs before the dashboard judges its health.", { min: 1 }),
  healthySuccessRate: number(0.7, "The success rate under which the dashboard calls a skill failing.", { max: 1 }),
};

export const team = {
  teamServer: text("", "The URL of a team server, whose skills join this machine's.", {
    variable: "REPERTOIRE_TEAM_SERVER",
  }),
  teamToken: text("", "The token for the team server.", { variable: "REPERTOIRE_TEAM_TOKEN" }),
  teamRecords: choice(
    ["team-skills", "all", "none"],
    "What goes to the team server: turns that used `team-skills`, without tool input or output; `all`, whole; or `none`.",
    { variable: "REPERTOIRE_TEAM_RECORDS" },
  ),
  teamSyncSeconds: number(10, "The pause between exchanges with the team server.", { min: 0.05, max: 86_400 }),
  teamTimeoutSeconds: number(60, "How long one call to the team server may take.", { min: 0.05, max: 86_400 }),
  followSeconds: number(0.2, "The pause between looks at a shared database for changes.", { min: 0.01, max: 86_400 }),
  databaseConnections: count(10, "The most connections that one process opens to PostgreSQL.", { min: 2 }),
  workerLeaseSeconds: number(20, "How long a worker may be silent before others take its trials.", { min: 0.5 }),
  outageSeconds: number(300, "How long a verification on workers waits for a database that has gone away."),
};
