/** The elements in which hosts pass on what a command or another agent wrote. */
const OUTPUT_ELEMENTS = [
  "task-notification|(?:teammate|agent|cross-session)-message|subagent_notification",
  "local-command-(?:caveat|stdout|stderr)|bash-(?:input|stdout|stderr)|user_shell_command",
].join("|");

/** The elements that hosts and their editor extensions put in the user's message. */
const ADDED_ELEMENTS = [
  "ide_selection|ide_opened_file|ide_diagnostics|new-diagnostics|system-reminder|system_reminder",
  OUTPUT_ELEMENTS,
  "turn_aborted|user-prompt-submit-hook|hook_context|session_context|state_snapshot",
  "environment_context|user_instructions|user_info|additional_data|attached_files",
].join("|");

const ADDED = new RegExp(
  [
    // Output may itself hold such tags, so an element ends at the last closing one.
    String.raw`^\s*<(?:${OUTPUT_ELEMENTS})[ >].*</(?:${OUTPUT_ELEMENTS})>`,
    // It looks no further than the next opening tag, so that many unclosed ones do not each read to the end.
    String.raw`<(${ADDED_ELEMENTS})(?: [^<>]*)?>(?:(?!<\1[ >]).)*</\1>`,
    // An element that was cut short, and messages that are the host's from start to end.
    String.raw`^\s*<(?:${ADDED_ELEMENTS})[ >](?!.*</(?:${ADDED_ELEMENTS})>).*`,
    String.raw`^\s*(?:Another \w+ session sent a message:|\[SYSTEM NOTIFICATION|Stop hook feedback|Operation stopped by hook).*`,
    String.raw`^\s*(?:Caveat: The messages below|This session is being continued from|# AGENTS\.md instructions).*`,
    String.raw`^\s*I ran the following shell command:\n\x60{3}sh\n.*`,
    // Wrappers around the request, and files that were attached to it.
    String.raw`^\s*# (?:Context from my IDE setup|Files mentioned by the user):.*\n## My request for \w+:|</?user_query>`,
    "--- Content from referenced files ---.*",
    // What stands in for a picture or a long paste.
    String.raw`\[(?:Image|Pasted text|\.\.\.Truncated text) #\d+(?: \+\d+ lines?)?(?:\.\.\.)?\] ?`,
    String.raw`\[(?:Pasted Content \d+ chars|Pasted Text: \d+ \w+|Image: (?:source|original)[^[\]]*)\] ?`,
  ].join("|"),
  "gs",
);

/** A prompt without the text that a host added to it. Empty if the user typed none of it. */
export const typedText = (prompt: string): string => prompt.replace(ADDED, "").trim();
