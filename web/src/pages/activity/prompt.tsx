import { type ReactNode, useState } from "react";
import type { Result } from "../../api/operations.js";
import { Badge, SkillLink, Time } from "../../parts/basics.js";
import { Clamped } from "../../parts/clamped.js";
import { Correction, MarkStatus, useMarker, Verdict } from "../../parts/marking.js";
import { href } from "../../shell/address.js";
import { number } from "../../words/format.js";
import { useWords } from "../../words/language.js";
import { tried } from "../try/try-page.js";

type Logged = Result<"log">["requests"][number];

/** One prompt, and what the agent got for it. */
export function Prompt({ logged }: { logged: Logged }): ReactNode {
  const words = useWords().activity;
  const { request, source, at, tokens, loaded, offered, taken } = logged;
  const marker = useMarker(request, logged.mark);
  const [correcting, setCorrecting] = useState(false);
  const given = [...loaded, ...offered, ...taken];
  const bestFirst = logged.reasons.map(({ skill }) => skill).filter((skill) => given.includes(skill));
  const skills = [...new Set([...bestFirst, ...given])];
  const verdict = (skill?: string): ReactNode =>
    request && <Verdict marker={marker} skill={skill} onWrong={() => setCorrecting(true)} />;
  return (
    <li className="prompt">
      <div className="stack tight">
        {request ? <Clamped text={request} /> : <p className="muted">{words.notKept}</p>}
        <p className="details small muted">
          <Time at={at} />
          <span>{source}</span>
          {tokens > 0 && <span>{words.tokens(number(tokens))}</span>}
          {request && (
            <span>
              <a className="link" href={href("try")} onClick={() => tried.set({ request, stage: "" })}>
                {words.tryAgain}
              </a>
            </span>
          )}
        </p>
      </div>
      <div className="stack tight">
        {skills.map((skill) => (
          <div key={skill} className="judged">
            <Given logged={logged} skill={skill} />
            {verdict(skill)}
          </div>
        ))}
        {skills.length === 0 && (
          <div className="judged">
            <div className="muted">
              <p>{words.noSkill}</p>
              {tokens > 0 && <p className="small">{words.standing}</p>}
            </div>
            {verdict()}
          </div>
        )}
        {correcting && <Correction marker={marker} onDone={() => setCorrecting(false)} />}
        <MarkStatus marker={marker} />
      </div>
    </li>
  );
}

function Given({ logged, skill }: { logged: Logged; skill: string }): ReactNode {
  const words = useWords().activity;
  const isIn = (list: "loaded" | "offered" | "taken" | "passed"): boolean => logged[list].includes(skill);
  const reason = logged.reasons.find((each) => each.skill === skill);
  const isHeld = reason?.verdictCode === "routingVerdict.held";
  return (
    <div>
      <p className="row">
        <SkillLink name={skill} className="strong" />
        {isIn("offered") && <Badge>{isIn("passed") ? words.passed : words.offered}</Badge>}
        {isHeld && <Badge>{words.held}</Badge>}
        {/* Without tokens nothing was sent: the caller asked only for names. */}
        {isIn("loaded") && !isHeld && <Badge tone="info">{logged.tokens > 0 ? words.pasted : words.loaded}</Badge>}
        {isIn("taken") && <Badge tone="good">{isIn("offered") || isIn("loaded") ? words.taken : words.found}</Badge>}
      </p>
      {reason && <p className="sentence small muted">{reason.verdict}</p>}
    </div>
  );
}
