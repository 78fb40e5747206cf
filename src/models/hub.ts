import { HubApiError, listFiles } from "@huggingface/hub";
import { EnvHttpProxyAgent, fetch as fetchWith, type RequestInit } from "undici";
import { failed, invalid, messageOf, notFound, RepertoireError } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf, stringOf } from "../hosts/fields.js";
import { baseUrl } from "./language-model.js";
import { messages } from "./pull-messages.js";

export interface HubFile {
  readonly path: string;
  readonly size: number;
  /** Its hash as a Git blob. */
  readonly oid?: string;
  /** The SHA-256 of a large file. */
  readonly lfs?: { readonly oid: string };
}

export interface Revision {
  readonly revision: string;
  readonly files: readonly HubFile[];
}

const BRANCH = "main";

/** One model at the hub or a mirror of it, reached through the proxy that the environment names. */
export class HubModel {
  readonly #name: string;
  readonly #url: string;
  readonly #token: string | undefined;
  readonly #dispatcher: EnvHttpProxyAgent;

  constructor({ settings, variables }: Environment, name: string) {
    this.#name = name;
    this.#url = baseUrl("HF_ENDPOINT", settings.hubUrl);
    this.#token = variables.HF_TOKEN || undefined;
    this.#dispatcher = new EnvHttpProxyAgent({
      httpProxy: proxyIn(variables, "HTTP_PROXY"),
      httpsProxy: proxyIn(variables, "HTTPS_PROXY"),
      noProxy: variables.no_proxy || variables.NO_PROXY || "",
      // Many proxies tunnel only to port 443.
      proxyTunnel: false,
    });
  }

  /** The files of a revision. Default: the newest commit, or the branch at a mirror that names none. */
  async list(wanted?: string): Promise<Revision> {
    try {
      const revision = wanted ?? (await this.#newestCommit()) ?? BRANCH;
      const files: HubFile[] = [];
      const where = { repo: this.#name, revision, hubUrl: this.#url, accessToken: this.#token };
      for await (const file of listFiles({ ...where, recursive: true, fetch: this.#fetch as typeof fetch })) {
        files.push(file);
      }
      return { revision, files };
    } catch (cause) {
      if (cause instanceof RepertoireError) throw cause;
      const httpStatus = cause instanceof HubApiError ? cause.statusCode : 0;
      if (wanted && httpStatus === 404) return this.list();
      if (![401, 403, 404].includes(httpStatus)) throw this.#unreachable(cause);
      throw notFound(messages.unknownModel({ hub: new URL(this.#url).host, name: this.#name, httpStatus }), { cause });
    }
  }

  /** Some mirrors hold only the branch. The caller checks the file's hash, so no other content can get in by that. */
  async request(revision: string, path: string, headers: Record<string, string>): Promise<Response> {
    const response = await this.#get(`${this.#name}/resolve/${revision}/${path}`, headers);
    if (response.ok || revision === BRANCH) return response;
    await response.body?.cancel();
    return this.request(BRANCH, path, headers);
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #newestCommit(): Promise<string | undefined> {
    const response = await this.#get(`api/models/${this.#name}/revision/${BRANCH}`);
    const commit = stringOf(fieldsOf(await response.json().catch(() => undefined)).sha);
    return commit?.match(/^[\da-f]{40}$/)?.[0];
  }

  #get(path: string, headers: Record<string, string> = {}): Promise<Response> {
    const authorization = this.#token && { authorization: `Bearer ${this.#token}` };
    return this.#fetch(`${this.#url}/${path}`, { headers: { ...headers, ...authorization } });
  }

  readonly #fetch = (url: string, init?: RequestInit): Promise<Response> =>
    fetchWith(url, { ...init, dispatcher: this.#dispatcher }).catch((cause: unknown) => {
      throw this.#unreachable(cause);
    }) as Promise<Response>;

  #unreachable(cause: unknown): RepertoireError {
    return failed(messages.unreachable({ hub: new URL(this.#url).host, problem: deepestIn(cause) }), { cause });
  }
}

/** `fetch` says only "fetch failed", and keeps what failed in that error's causes. */
function deepestIn(error: unknown): string {
  return (error instanceof Error && error.cause ? deepestIn(error.cause) : "") || messageOf(error);
}

function proxyIn(variables: NodeJS.ProcessEnv, variable: string): string {
  const given = (variables[variable.toLowerCase()] || variables[variable] || "").trim();
  if (!given) return "";
  const url = given.includes("://") ? given : `http://${given}`;
  // The message leaves out the value, which may hold a password.
  if (!URL.canParse(url) || !/^(https?|socks5?):/i.test(url)) throw invalid(messages.badProxy({ variable }));
  return url;
}
