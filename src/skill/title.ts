/** The heading that names a skill. One after a section or a code fence is something else, such as a shell comment. */
export function titleOf(body: string): string {
  return /^(?:# (.*)|##|```|~~~)/m.exec(body)?.[1]?.trim() ?? "";
}
