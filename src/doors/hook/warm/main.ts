import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, rmSync, utimesSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { hasKind } from "../../../base/errors.js";
import { writeAtomically } from "../../../base/files.js";
import { logHookProblem } from "../../../hosts/hook-log.js";
import { type Address, addressFile, reach, readAddress, socketFile, variablesMatching, warmFolder } from "./address.js";
import { questionAnswerer, storeRecords } from "./answer-questions.js";
import type { Caller, Envelope } from "./ask.js";
import { LIBRARY_VARIABLES, Workspaces } from "./workspaces.js";

// The warm process. A hook starts it, and it ends when it is idle, replaced, upgraded or without its home.

const CHECK_EVERY_MS = 1_000;
const SILENT_CALLER_MS = 60_000;
const MOST_CHARACTERS = 200_000_000;

const dist = dirname(fileURLToPath(import.meta.url));
const first: Caller = { ...JSON.parse(process.argv[2]!), variables: variablesMatching(LIBRARY_VARIABLES, process.env) };
const { home } = first;
const file = addressFile(dist, home);
const newSecret = (): string => randomBytes(16).toString("hex");
const onWindows = process.platform === "win32";
const socket = onWindows ? `\\\\.\\pipe\\repertoire-${newSecret()}` : socketFile(home, process.pid);
const secrets = { callerSecret: newSecret(), replySecret: newSecret() };
const isNamed = (): boolean => readAddress(file)?.pid === process.pid;
let lastAsked = Date.now();

function end(): never {
  if (isNamed()) rmSync(file, { force: true });
  process.exit(0);
}

process.on("exit", () => onWindows || rmSync(socket, { force: true }));
process.on("SIGTERM", end).on("SIGINT", end);
process.on("uncaughtException", (error) => {
  // The file stays, without a socket, so that hooks wait a while before they start another.
  if (isNamed()) {
    logHookProblem(home, "warm", error);
    writeAtomically(file, JSON.stringify({ pid: process.pid }), { durable: false });
  }
  process.exit(1);
});

const workspaces = new Workspaces();
const answer = questionAnswerer(workspaces);
const { workspace, heated } = workspaces.at(first) ?? end();

setInterval(() => {
  const idle = Date.now() - lastAsked > workspace.settings.warmIdleMinutes * 60_000;
  if (idle || !isNamed() || !isCurrentBuild()) end();
  utimesSync(file, new Date(), new Date());
}, CHECK_EVERY_MS);

function isCurrentBuild(): boolean {
  try {
    return addressFile(dist, home) === file;
  } catch {
    return false;
  }
}

function serve(connection: Socket): void {
  let line = "";
  connection.setEncoding("utf8").setTimeout(SILENT_CALLER_MS, () => connection.destroy());
  // The caller gave up.
  connection.on("error", () => undefined);
  connection.on("data", (text: string) => {
    line += text;
    if (line.length > MOST_CHARACTERS) connection.destroy();
    else if (text.endsWith("\n")) replyTo(line, connection).catch(() => connection.destroy());
  });
}

async function replyTo(line: string, connection: Socket): Promise<void> {
  const envelope = JSON.parse(line) as Envelope;
  if (envelope.secret !== secrets.callerSecret) return void connection.destroy();
  lastAsked = Date.now();
  const text = await answer(envelope).catch((error: unknown) => {
    // The caller now tries by itself, and reports what is wrong with its own call.
    if (!hasKind(error, "invalid")) logHookProblem(home, "warm", error);
    return "";
  });
  connection.end(`${secrets.replySecret}${text}\n`);
}

await heated;
if (!isNamed()) end();
if (!onWindows) {
  chmodSync(warmFolder(home), 0o700);
  rmSync(socket, { force: true });
}
const server = reach(socket, (path) => createServer(serve).listen(path));
await once(server, "listening");
const { warmWaitMs, rerank, rerankTimeoutMs } = workspace.settings;
const waitMs = warmWaitMs + (rerank ? rerankTimeoutMs : 0);
const address: Address = { pid: process.pid, listening: { socket, ...secrets, waitMs, variables: LIBRARY_VARIABLES } };
writeAtomically(file, JSON.stringify(address), { durable: false });
storeRecords(workspace);
