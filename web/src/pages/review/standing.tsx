import type { ReactNode } from "react";
import type { Result } from "../../api/operations.js";
import { Badge, type Tone } from "../../parts/basics.js";
import { useWords } from "../../words/language.js";

type Listed = Result<"proposals">["proposals"][number];

const TONES = {
  verified: "good",
  undecided: "warn",
  unverified: "plain",
  edited: "warn",
  probation: "info",
  registered: "good",
  rejected: "bad",
  "rolled-back": "warn",
  outdated: "plain",
} as const satisfies Record<string, Tone>;

export function Standing({ proposal: { status, verified, gate, live, skillEdited } }: { proposal: Listed }): ReactNode {
  const evidence = verified ? "verified" : gate || live ? "undecided" : "unverified";
  const standing = skillEdited ? "edited" : status === "open" ? evidence : status;
  return <Badge tone={TONES[standing]}>{useWords().review.standings[standing]}</Badge>;
}
