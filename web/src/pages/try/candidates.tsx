import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import type { Candidate } from "../../../../src/load/routing.js";
import { type ApiError, call } from "../../api/client.js";
import type { Result } from "../../api/operations.js";
import { reload, useCall } from "../../api/use-call.js";
import { Failure } from "../../parts/answer.js";
import { Badge, Card, Notice, SkillLink } from "../../parts/basics.js";
import { Icon } from "../../parts/icon.js";
import { useSettled } from "../../parts/use-settled.js";
import { useMayReview } from "../../shell/caller.js";
import { announce } from "../../shell/toast.js";
import { percent } from "../../words/format.js";
import { useWords } from "../../words/language.js";

/** Channels keep their colours from one request to the next. Any other shares the last. */
const CHANNELS = ["keywords", "vector", "trigger", "feedback", "stage"];
const colourOf = (channel: string): string =>
  `var(--series-${CHANNELS.includes(channel) ? CHANNELS.indexOf(channel) : CHANNELS.length})`;

export function Candidates({ request, trial }: { request: string; trial: Result<"dashboard/try"> }): ReactNode {
  const { trial: words, needsReviewer } = useWords();
  const { routing, expected } = trial;
  const allowed = useMayReview();
  const [error, setError] = useState<ApiError>();

  async function mark(skill: string | null): Promise<void> {
    try {
      await call("routing-tests/add", { request, skill });
      setError(undefined);
      announce(skill ? words.marked(skill) : words.markedNone);
      reload();
    } catch (failure) {
      setError(failure as ApiError);
    }
  }

  const markButton = (skill: string | null, text: string): ReactNode => (
    <button
      type="button"
      className="button"
      aria-label={skill ? `${text}: ${skill}` : undefined}
      aria-pressed={skill ? (expected?.includes(skill) ?? false) : expected?.length === 0}
      disabled={!allowed}
      title={allowed ? undefined : needsReviewer}
      onClick={() => mark(skill)}
      data-item
    >
      {skill && <Icon name="check" />}
      {text}
    </button>
  );

  return (
    <Card title={words.candidates} aside={words.chosenCount(routing.skills.length)} flush>
      <ul className="items">
        {routing.skills.length === 0 && (
          <li>
            <Notice>{routing.candidates.length > 0 ? words.noneFits : words.noCandidates}</Notice>
          </li>
        )}
        {routing.candidates.map((candidate) => (
          <li key={candidate.name} className="candidate">
            <Evidence candidate={candidate} chosen={routing.skills.some(({ name }) => name === candidate.name)} />
            {markButton(candidate.name, words.right)}
          </li>
        ))}
        <li className="stack tight">
          <div className="row spread">
            {allowed && <AnotherSkill onChoose={mark} />}
            {markButton(null, words.noneRight)}
          </div>
          {error && <Failure error={error} />}
        </li>
      </ul>
    </Card>
  );
}

function Evidence({ candidate: { name, score, why }, chosen }: { candidate: Candidate; chosen: boolean }): ReactNode {
  const words = useWords().trial;
  const channels = Object.entries(why?.channels ?? {});
  const total = channels.reduce((sum, [, part]) => sum + Math.max(0, part), 0) || 1;
  const shares = channels
    .map(([channel, part]) => ({ channel, share: part / total }))
    .filter(({ share }) => Math.abs(share) >= 0.005);
  return (
    <div className="stack tight">
      <div className="row spread">
        <span className="row" title={why?.verdict}>
          <SkillLink name={name} className={chosen ? "strong" : ""} />
          {chosen && <Badge tone="good">{words.roles.chosen}</Badge>}
        </span>
        <span className={chosen ? "strong" : "muted"}>{score.toFixed(2)}</span>
      </div>
      <span className="meter">
        {shares.map(({ channel, share }) => (
          <span
            key={channel}
            style={{ width: `${100 * score * Math.max(0, share)}%`, background: colourOf(channel) }}
          />
        ))}
      </span>
      <p className="row legend small muted">
        {shares.map(({ channel, share }) => (
          <span key={channel}>
            <span className="swatch" style={{ background: colourOf(channel) }} />
            {words.channels[channel] ?? channel} {percent(share)}
          </span>
        ))}
        {why && why.matched.length > 0 && <span>{words.matched(why.matched)}</span>}
      </p>
    </div>
  );
}

/** For the skill that routing did not even recall, which is when feedback matters most. */
function AnotherSkill({ onChoose }: { onChoose: (skill: string) => void }): ReactNode {
  const words = useWords().trial;
  const [typed, setTyped] = useState("");
  const found = useCall("skills/search", { text: useSettled(typed), limit: 10 }).data;
  const list = useId();
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onChoose(typed.trim());
  };
  return (
    <form className="row" onSubmit={submit}>
      <input
        list={list}
        aria-label={words.another}
        placeholder={words.another}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        required
      />
      <datalist id={list}>
        {found?.skills.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <button type="submit" className="button">
        <Icon name="check" />
        {words.right}
      </button>
    </form>
  );
}
