import type { Message, Text } from "../base/messages/message.js";

export interface Diagnostic {
  readonly path: string;
  /** `error`: the skill did not load. */
  readonly severity: "error" | "warning";
  readonly message: Text;
  /** The SKILL.md of the same name that is loaded in its place. */
  readonly shadowedBy?: string;
}

/** What a skill's frontmatter says, whichever host's dialect it is written in. */
export interface SkillFields {
  /** As its author wrote it; the folder's name if the file gives none. */
  readonly name: string;
  readonly description: string;
  /** `when_to_use`, or an empty string. */
  readonly whenToUse: string;
  readonly triggers: readonly string[];
  readonly synonyms: readonly string[];
  /** Skills and tools that must come along. */
  readonly dependencies: readonly string[];
  /** From `allowed-tools` and `tools`. */
  readonly tools: readonly string[];
  readonly stages: readonly string[];
  /** Globs of the files that it applies to. None means all. */
  readonly paths: readonly string[];
  readonly resident: boolean;
  readonly manualOnly: boolean;
  /** What it uses that works only when a host loads it, such as `hooks` or `$ARGUMENTS`. */
  readonly hostFeatures: readonly string[];
}

export interface ParsedSkill {
  readonly fields: SkillFields;
  /** Every frontmatter key, as read. */
  readonly frontmatter: Readonly<Record<string, unknown>>;
  /** The Markdown after the frontmatter, unchanged: always a suffix of the file's text. */
  readonly body: string;
  /** What was odd about a file that could still be read. */
  readonly warnings: readonly Message[];
}

/** Offsets into the body, in UTF-16 units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** From its heading to the next heading that is no deeper, subsections and trailing blank lines included. */
export interface Section extends Span {
  readonly title: string;
  readonly depth: number;
  readonly role: "when-to-use" | "workflow" | "error-handling" | "other";
}

/** From its list marker or heading to its last character that is not white space. */
export interface Step extends Span {
  /** Counts from 1, whatever number the author wrote. */
  readonly number: number;
  readonly title: string;
  /** Where the author's number stands, such as `2` or `三`. A skill that is one step has none. */
  readonly numeral?: Span;
  /** The step's Markdown, without its number. */
  readonly text: string;
  readonly tools: readonly string[];
  /** Paths from the skill's folder, with forward slashes. */
  readonly scripts: readonly string[];
  readonly references: readonly string[];
}

export interface Outline {
  readonly sections: readonly Section[];
  /** Never empty: a skill with no steps is one step. */
  readonly steps: readonly Step[];
  readonly form: "list" | "headings" | "whole";
}

/** The form in which names are compared: `User_Feedback` and `user-feedback` are one skill. */
export function skillKey(name: string): string {
  return name
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "-");
}

/** A project's skill has its name and then this as its key. Any other skill's key is its name alone. */
const PROJECT_SUFFIX = /@project-[\da-f]{8}(?:-[\da-f]{8})?/g;

/** A key as the name that people know. In a longer text, it does so with every key. */
export const keyName = (key: string): string => key.replace(PROJECT_SUFFIX, "");

/** The environment variable by which a skill's text and scripts name its folder. */
export const FOLDER_VARIABLE = "CLAUDE_SKILL_DIR";
/** A pattern for what stands for that folder in its text. */
export const FOLDER_PLACEHOLDER = String.raw`(?:\$\{${FOLDER_VARIABLE}\}|\{baseDir\})`;
/** The same for the top of its plugin, and for the project that it is used in. */
export const PLUGIN_PLACEHOLDER = String.raw`\$\{CLAUDE_PLUGIN_ROOT\}`;
export const PROJECT_PLACEHOLDER = String.raw`\$\{CLAUDE_PROJECT_DIR\}`;
/** The other placeholders, which only a host can fill in. */
export const HOST_PLACEHOLDER = /\$ARGUMENTS\b|\$\{CLAUDE_(?!SKILL_DIR|PLUGIN_ROOT|PROJECT_DIR)\w+\}/g;
