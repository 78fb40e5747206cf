import type { WatchOptions } from "../../evolve/loop/watch.js";
import { open } from "../../operations/open.js";
import type { WorkspaceOptions } from "../../workspace/open-workspace.js";
import { type AuthoringApi, authoringApi } from "./authoring.js";
import { type HostsApi, hostsApi } from "./hosts.js";
import { type LibraryApi, libraryApi } from "./library.js";
import { type LifecycleApi, lifecycleApi } from "./lifecycle.js";
import { type ModelsApi, modelsApi } from "./models.js";
import { type ReflectionApi, reflectionApi } from "./reflection.js";
import { type ReviewApi, reviewApi } from "./review.js";
import { type RoutingApi, routingApi } from "./routing.js";
import { type RunsApi, runsApi } from "./runs.js";
import { type ServerApi, serverApi } from "./server.js";
import { type SynonymsApi, synonymsApi } from "./synonyms.js";
import { type TeamApi, teamApi } from "./team.js";
import { type TranscriptsApi, transcriptsApi } from "./transcripts.js";
import { evolveInBackground, type VerificationApi, verificationApi } from "./verification.js";

export interface LibraryOptions extends WorkspaceOptions {
  /** Keeps evolving in the background while the library is open, within a daily budget. Default: false. */
  readonly evolve?: boolean | WatchOptions;
}

export interface Library
  extends RoutingApi,
    LibraryApi,
    AuthoringApi,
    ModelsApi,
    SynonymsApi,
    HostsApi,
    RunsApi,
    ReflectionApi,
    LifecycleApi,
    VerificationApi,
    ReviewApi,
    ServerApi,
    TeamApi,
    TranscriptsApi {
  /** Keeps what is still in memory, and lets go of files and threads. */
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
    ...routingApi(workspace),
    ...libraryApi(workspace),
    ...authoringApi(workspace),
    ...modelsApi(workspace),
    ...synonymsApi(workspace),
    ...hostsApi(workspace),
    ...runsApi(workspace),
    ...reflectionApi(workspace),
    ...lifecycleApi(workspace),
    ...verificationApi(workspace),
    ...reviewApi(workspace),
    ...serverApi(workspace),
    ...teamApi(workspace),
    ...transcriptsApi(workspace),
    close: () => stopEvolving().then(() => workspace.close()),
  };
}
