/** Which library a caller means. Paths are absolute. */
export interface Place {
  readonly home: string;
  readonly skills: readonly string[];
  readonly cwd: string;
  /** Those of the caller's environment variables that bear on it. */
  readonly variables: Readonly<Record<string, string>>;
}

export interface HookCall extends Place {
  readonly host: string;
  /** What the host sent. */
  readonly input: string;
}

const BEARS_ON_LIBRARY =
  /^(?:REPERTOIRE_|XDG_\w+_HOME$|OPENCODE_CONFIG|(?:HOME|USERPROFILE|CLAUDE_CONFIG_DIR|(?:CODEX|GEMINI_CLI|COPILOT)_HOME)$)/;

export const bearsOnLibrary = (variable: string): boolean => BEARS_ON_LIBRARY.test(variable);

export function libraryVariables(variables: NodeJS.ProcessEnv): Record<string, string> {
  const names = Object.keys(variables).filter(bearsOnLibrary).sort();
  return Object.fromEntries(names.map((name) => [name, variables[name] ?? ""]));
}
