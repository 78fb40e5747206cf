import { choice, count, number, text } from "../setting.js";

export const team = {
  teamServer: text("", "The URL of a team server, whose skills join this machine's.", {
    variable: "REPERTOIRE_TEAM_SERVER",
  }),
  teamToken: text("", "The token for the team server.", { variable: "REPERTOIRE_TEAM_TOKEN" }),
  teamRecords: choice(
    ["all", "team-skills", "none"],
    "Which tasks and requests go to the team server: `all`, those that used `team-skills`, or `none`.",
    { variable: "REPERTOIRE_TEAM_RECORDS" },
  ),
  teamSyncSeconds: number(10, "The pause between exchanges with the team server.", { min: 0.05, max: 86_400 }),
  teamTimeoutSeconds: number(60, "How long one call to the team server may take.", { min: 0.05, max: 86_400 }),
  followSeconds: number(0.2, "The pause between looks at a shared database for changes.", { min: 0.01, max: 86_400 }),
  databaseConnections: count(10, "The most connections that one process opens to PostgreSQL.", { min: 2 }),
  workerLeaseSeconds: number(20, "How long a worker may be silent before others take its trials.", { min: 0.5 }),
  outageSeconds: number(300, "How long a verification on workers waits for a database that has gone away."),
};
