import { counted } from "../../../base/text.js";
import type { Checkup } from "../../../doctor/doctor.js";
import { table } from "../table.js";

const SHOWN = { error: 10, warning: 5, suggestion: 2 } as const;

export async function describeCheckup({ skills, findings, summary, listings }: Checkup, all = false): Promise<string> {
  const parts = summary.map(({ check, title, severity, count }) => {
    const lines = findings
      .filter((finding) => finding.check === check && finding.severity === severity)
      .slice(0, all ? count : SHOWN[severity])
      .map(({ skill, path, message }) => `  ${[skill ?? path, message].filter(Boolean).join(": ")}`);
    const more = count > lines.length ? [`  … and ${count - lines.length} more (--all shows them)`] : [];
    return [`${title} (${counted(count, severity)})`, ...lines, ...more].join("\n");
  });
  if (listings.length > 0) {
    const rows = listings.map(({ host, skills, tokens, characters, limit }) => [
      host,
      skills,
      tokens,
      limit && characters > limit ? `${characters} characters; the host cuts it from about ${limit}` : "",
    ]);
    parts.push(`What listing every skill costs in each prompt\n${await table(["host", "skills", "tokens", ""], rows)}`);
  }
  const totals = Object.keys(SHOWN).map((severity) =>
    counted(findings.filter((finding) => finding.severity === severity).length, severity),
  );
  parts.push(`Checked ${counted(skills, "skill")}: ${findings.length === 0 ? "nothing to fix" : totals.join(", ")}.`);
  return parts.join("\n\n");
}
