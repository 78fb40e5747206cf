import { textOf } from "../../base/errors.js";
import { lazyImport } from "../../base/lazy-import.js";
import type { WatchOptions } from "../../evolve/watch.js";
import { open } from "../../operations/open.js";
import type { AskOptions, AskResult } from "../../run/agent/ask.js";
import type { Conversation, ConversationOptions } from "../../run/conversation/conversation.js";
import type { WorkspaceOptions } from "../../workspace/open-workspace.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { RunningServer, ServerOptions } from "../http/start-server.js";
import { messages } from "./messages.js";
import { methodsFor } from "./methods.js";

const { ask } = lazyImport(() => import("../../run/agent/ask.js"));
const { startServer } = lazyImport(() => import("../http/start-server.js"));
const { keepEvolving } = lazyImport(() => import("../../evolve/watch.js"));

export interface LibraryOptions extends WorkspaceOptions {
  /** Keeps evolving in the background while the library is open, within a daily budget. Default: false. */
  readonly evolve?: boolean | WatchOptions;
}

// The build adds a documented method for each operation to this interface.
export interface Library {
  /** Follows one agent through its turns. Hand it to an adapter. */
  conversation(options?: ConversationOptions): Promise<Conversation>;
  /** Does a task in the working folder with the built-in agent, and records how it went. */
  ask(request: string, options?: AskOptions): Promise<AskResult>;
  /** Serves this library's HTTP API, MCP and dashboard. Close the server before the library. */
  serve(options?: ServerOptions): Promise<RunningServer>;
  /** Saves what is still in memory, and releases files and threads. */
  close(): Promise<void>;
}

/**
 * Opens a library of skills. It follows edits to their files for as long as it is open.
 *
 * @example
 * const library = await openLibrary({ skills: ["./skills"] });
 * const { skills } = await library.route("帮我建个模型预测销量");
 * await library.close();
 */
export async function openLibrary(options: LibraryOptions = {}): Promise<Library> {
  const workspace = open(options);
  await workspace.catalog.current();
  const stopEvolving = evolveInBackground(workspace, options.evolve);
  return {
    ...methodsFor(workspace),
    async conversation(options) {
      const { Conversation } = await import("../../run/conversation/conversation.js");
      return Conversation.open(workspace, options);
    },
    ask: (request, options) => ask(workspace, request, options),
    serve: (options) => startServer(workspace, options),
    close: () => stopEvolving().then(() => workspace.close()),
  };
}

/** Starts evolving in the background, and returns a function that stops it. An idle loop keeps no process alive. */
export function evolveInBackground(workspace: Workspace, options: WatchOptions | boolean = false): () => Promise<void> {
  if (!options) return async () => undefined;
  const stop = new AbortController();
  const loop = keepEvolving(workspace, options === true ? {} : options, stop.signal, { holdsProcess: false }).catch(
    (error: unknown) => workspace.notice(messages.evolutionStopped({ problem: textOf(error) })),
  );
  return () => {
    stop.abort();
    return loop;
  };
}
