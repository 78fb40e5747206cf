import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openLibrary } from "../../src/index.js";
import { call, gauge, start } from "../http/load.js";
import { sample } from "../support/data.js";
import { command, median, milliseconds, node, timeEach } from "../support/measure.js";

/** A library and its home, reached through each door in turn. Times are medians in milliseconds. */
export class Doors {
  readonly figures = new Map<string, number>();
  readonly #folder: string;
  readonly #home: string;
  readonly #requests: readonly string[];
  readonly #variables: Record<string, string>;

  constructor(folder: string, home: string, requests: readonly string[]) {
    this.#folder = folder;
    this.#home = home;
    this.#requests = requests;
    this.#variables = { HOME: home, REPERTOIRE_HOME: home, REPERTOIRE_EMBEDDER: "none" };
    writeFileSync(join(home, "settings.json"), JSON.stringify({ skills: [folder], warmIdleMinutes: 1 }));
  }

  cli(args: readonly string[], input = ""): string {
    return node([command, ...args], this.#variables, input);
  }

  async once(label: string, work: () => unknown): Promise<void> {
    this.figures.set(label, await milliseconds(work));
  }

  async each(label: string, count: number, work: (request: string) => unknown): Promise<void> {
    this.figures.set(label, median(await timeEach(sample(this.#requests, count), work)));
  }

  async commandLine(): Promise<void> {
    const [first] = readdirSync(this.#folder);
    await this.each("`node -e 0`", 9, () => node(["-e", "0"]));
    await this.each("CLI `route`", 9, (request) => this.cli(["route", "--json", "--", request]));
    await this.each("CLI `context`", 5, (request) => this.cli(["context", "--json", "--", request]));
    await this.each("CLI `route`, after an edit", 3, (request) => {
      appendFileSync(join(this.#folder, first!, "SKILL.md"), "\nOne more line.\n");
      this.cli(["route", "--json", "--", request]);
    });
    await this.each("CLI `record`", 3, (task) =>
      this.cli(["record", "-"], JSON.stringify({ task, skills: [first], success: true })),
    );
    await this.each("CLI `run start`", 3, () => this.cli(["run", "start", first!]));
    for (const name of ["list", "stats", "cleanup"])
      await this.once(`CLI \`${name}\``, () => this.cli([name, "--json"]));
    await this.once("CLI `history`", () => this.cli(["history", first!, "--json"]));
  }

  async library(): Promise<void> {
    const library = await openLibrary({ variables: this.#variables });
    await timeEach(sample(this.#requests, 30), (request) => library.route(request));
    await this.each("library `route`", 200, (request) => library.route(request));
    await this.each("library `context`", 100, (request) => library.context(request));
    await library.close();
  }

  async hook(): Promise<void> {
    let sessions = 0;
    const prompt = (prompt: string): string => {
      const event = { hook_event_name: "UserPromptSubmit", prompt, cwd: this.#home, session_id: `s${++sessions}` };
      return this.cli(["hook", "claude"], JSON.stringify(event));
    };
    prompt("hello");
    // The first hook starts the warm process, which then opens the library.
    await sleep(1_500 + 4 * this.figures.get("CLI `route`")!);
    await this.each("hook, a prompt", 15, prompt);
    rmSync(join(this.#home, "warm"), { recursive: true });
  }

  async mcp(): Promise<void> {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [command, "mcp"], env: this.#variables }),
    );
    await this.each("MCP `find_skills`", 100, (request) =>
      client.callTool({ name: "find_skills", arguments: { request } }),
    );
    await client.close();
  }

  async http(): Promise<void> {
    const server = await start([command, "serve", "--port", "0"], this.#variables);
    await this.each("HTTP `route`", 100, (request) => call(server, "route", { request }));
    await this.once("dashboard, first list of skills", () => call(server, "skills/search", {}));
    await this.each("dashboard, a search", 15, (text) =>
      call(server, "skills/search", { text: text.split(" ").at(-1) }),
    );
    this.figures.set("server's memory, MB", (await gauge(server, "process_resident_memory_bytes")) / 2 ** 20);
    await server.stop();
  }

  async all(): Promise<void> {
    await this.commandLine();
    await this.library();
    await this.hook();
    await this.mcp();
    await this.http();
  }
}
