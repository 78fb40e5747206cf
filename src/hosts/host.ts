import type { Environment } from "../base/settings/environment.js";
import type { Fields } from "./fields.js";
import type { EventKind, HookEvent, HookReply } from "./hook-events.js";
import type { HostFiles } from "./host-files.js";
import type { SkillRoot } from "./skill-root.js";
import type { TranscriptFormat } from "./turn-events.js";

/**
 * One coding agent. A part that it lacks is left out. Every host's module is loaded in front of every prompt, so it
 * only describes: the code that edits settings, runs programs and reads transcripts is loaded elsewhere.
 */
export interface Host {
  /** Also the name of its program, and the `source` of its records. */
  readonly name: string;
  readonly title: string;
  /** The user's settings folder, which need not exist. This and the next two hold skills under `skills`. */
  folder(environment: Pick<Environment, "userHome" | "variables">): string;
  readonly projectFolder: string;
  /** The project's file of instructions that it reads, if that is not AGENTS.md. */
  readonly instructionsFile?: string;
  readonly machineFolder?: string;
  /** The environment variables that move its folders. */
  readonly variables?: readonly string[];
  /** Whether it reads `.agents/skills`, in a project and in the user's home. */
  readonly readsSharedFolder: boolean;
  /** The other hosts whose skills it reads. */
  readonly alsoReads?: Partial<Record<"project" | "user", readonly Host[]>>;
  /** The files and folders of a project from which it runs hooks or servers. */
  readonly setUpFiles?: readonly string[];
  /** The skill folders of its enabled plugins. They need not exist. */
  plugins?(environment: Environment, files: HostFiles): Plugin[];
  /** The skills that the user switched off: names, or absolute folders. `roots` are those that this host reads. */
  switchedOff?(environment: Environment, files: HostFiles, roots: readonly SkillRoot[]): string[];
  /** Set if it finds only the skills that lie directly in one of its folders. */
  readonly skipsSubfolders?: boolean;
  readonly skillTool?: SkillTool;
  readonly listing?: Listing;
  /** Set if its model sees only the names of MCP tools until it asks for one. */
  readonly defersTools?: boolean;
  readonly hooks?: HookProtocol;
  readonly transcripts?: {
    folders(environment: Environment, files: HostFiles): string[];
    format(): Promise<TranscriptFormat>;
  };
  readonly headless?: Headless;
}

export type Plugin = Required<Pick<SkillRoot, "path" | "plugin">>;

/** The tool with which a host's model loads a skill. */
export interface SkillTool {
  readonly name: string;
  /** The inputs that may hold the skill's name. */
  readonly inputs: readonly string[];
  /** The name by which it knows a skill. */
  nameOf(skill: { readonly name: string; readonly folder: string; readonly plugin?: string }): string;
  isOff(environment: Environment, files: HostFiles): boolean;
  /** Set if the host itself brings back what this tool loaded. */
  readonly outlastsCompaction?: boolean;
}

/** The list of its skills that a host puts in every request. */
export interface Listing {
  /** The characters from which it cuts the list, with its default model. */
  readonly limit?: number;
  /** Whether its settings shorten the list or take it away, as `install --shrink` sets them. */
  isShrunk?(environment: Environment, files: HostFiles): boolean;
  /** Set if shrinking leaves no list at all, not even of the host's own skills. It gives their folders, and the list's heading. */
  whenOff?(): Promise<{ HEADING: string; ownSkills(environment: Environment, files: HostFiles): string[] }>;
  /** For a host that shows a hook its list: matches each skill's lines, and in them its name and description. */
  readonly entry?: RegExp;
}

/** Most hosts share one protocol under their own names for events. `read` and `write` say where one differs. */
export interface HookProtocol {
  /** The events that `install` subscribes to, by the host's names. */
  readonly events: Readonly<Record<string, EventKind>>;
  /** The events whose reply can add context. */
  readonly addsContextOn: readonly EventKind[];
  /** The most context in one reply. `liftedByPlugin`: our plugin's hook entries take the limit away. */
  readonly cap: {
    readonly limit: number;
    readonly measure: (text: string) => number;
    readonly liftedByPlugin?: boolean;
  };
  /** Finds the skills that a prompt invokes, which the host loads by itself. */
  readonly invocation?: RegExp;
  /** Set if it cannot show the user a hook's message. */
  readonly silent?: boolean;
  /** For a host that sends no event after a compaction: the text that one leaves in its transcript. */
  readonly compactionSign?: string;
  /** For a host that drops an unanswered prompt with its context: the text that an answer leaves in its transcript. */
  readonly answerSign?: string;
  /** Set if its hooks do not hear that a call failed, and only its transcript tells. */
  readonly hidesFailures?: boolean;
  /** Matches a skill that would not arrive as it is written, and so is offered in place of being pasted. */
  readonly garbles?: RegExp;
  /** For a host that also runs other hosts' hooks: whether it sent this input. */
  sent?(input: Fields): boolean;
  read?(input: Fields, usual: HookEvent): Partial<HookEvent>;
  write?(reply: HookReply, event: HookEvent): object | undefined;
}

/** How to run the host once, with the prompt on stdin. */
export interface Headless {
  /** `folder` is the user's settings folder. */
  arguments(folder: string, files: HostFiles): string[];
  /** The further arguments that leave it only able to answer. `scratch` is a private folder for this run. */
  withoutTools(scratch: string): string[];
  /** About the tokens of its own instructions in such a run, if they are few. */
  readonly overhead?: number;
  /** Left out if its sandbox cannot hold a replay. */
  sandbox?(): Promise<{ sandboxArguments(sandbox: HostSandbox, files: HostFiles): string[] }>;
  /** May throw for output that it does not know. */
  read(stdout: string, stderr: string): Partial<HeadlessReply> & { readonly error?: string };
}

export interface HeadlessReply {
  /** Its last message. */
  readonly text: string;
  /** All that its model read and wrote, cached or not, if the host tells. */
  readonly tokens?: number;
  /** The calls that the host did not let its model make: a tool's name, or a command. */
  readonly refused: readonly string[];
  /** The shell commands that its model asked for. */
  readonly commands: readonly string[];
}

/** Whatever the user's settings allow, commands get no network, and write only in the working folder and a temporary one. */
export interface HostSandbox {
  /** The user's settings folder, whose model and sign-in still count. */
  readonly folder: string;
  /** Folders that cannot be read. */
  readonly hidden: readonly string[];
  /** A private folder for this run. */
  readonly scratch: string;
}
