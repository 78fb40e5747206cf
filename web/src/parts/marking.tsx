import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import type { MarkOptions, Ruling } from "../../../src/teach/mark.js";
import { type ApiError, call } from "../api/client.js";
import { reload, useCall } from "../api/use-call.js";
import { useMayReview } from "../shell/caller.js";
import { announce } from "../shell/toast.js";
import { useWords, type Words } from "../words/language.js";
import { Refusal } from "./answer.js";
import { Icon } from "./icon.js";
import { useSettled } from "./use-settled.js";

/** The mark on one request, and the means to change it. */
export interface Marker {
  readonly mark?: Ruling;
  /** Why the last change was refused. */
  readonly error?: ApiError;
  set(options: MarkOptions): Promise<boolean>;
  remove(): Promise<boolean>;
}

export function useMarker(request: string, mark: Ruling | undefined): Marker {
  const words = useWords().marks;
  const [error, setError] = useState<ApiError>();
  async function attempt(change: Promise<Ruling>, done: (mark: Ruling) => string): Promise<boolean> {
    setError(undefined);
    try {
      announce(done(await change));
      return true;
    } catch (refusal) {
      setError(refusal as ApiError);
      return false;
    } finally {
      reload();
    }
  }
  const seen = mark?.state ?? "none";
  return {
    mark,
    error,
    set: (options) =>
      attempt(call("mark", { request, seen, ...options }), (made) => words.made(meaningOf(made, words))),
    remove: () => attempt(call("unmark", { mark: request, seen }), () => words.removed),
  };
}

function meaningOf({ expected, not }: Ruling, words: Words["marks"]): string {
  if (expected.length > 0) return words.load(expected);
  return not.length > 0 ? words.loadNot(not) : words.loadNone;
}

const saysNone = (mark: Ruling | undefined): boolean => mark?.expected.length === 0 && mark.not.length === 0;

interface VerdictProps {
  marker: Marker;
  /** Without it, the verdict is on giving no skill. */
  skill?: string;
  /** The person may now want to say which skill is right. */
  onWrong?: () => void;
}

/** One click says that a request was right, or wrong, to get a skill. */
export function Verdict({ marker: { mark, set }, skill, onWrong }: VerdictProps): ReactNode {
  const { marks: words, needsReviewer } = useWords();
  const allowed = useMayReview();
  const expected = mark?.expected ?? [];
  const isRight = skill ? expected.includes(skill) : saysNone(mark);
  // A mark that names the right skills, or none, rules out all others.
  const isWrong = !isRight && (expected.length > 0 || (!!skill && (saysNone(mark) || !!mark?.not.includes(skill))));
  const right = (): Promise<boolean> => set(skill ? { skills: [...expected, skill] } : { none: true });
  const wrong = async (): Promise<void> => {
    if (!skill || (await set({ not: [skill] }))) onWrong?.();
  };
  const button = (kind: "right" | "wrong", pressed: boolean, onClick: () => void): ReactNode => (
    <button
      type="button"
      className={`button ${kind}`}
      aria-label={`${words[kind]}: ${skill ?? words.noSkill}`}
      aria-pressed={pressed}
      disabled={!allowed}
      title={allowed ? undefined : needsReviewer}
      onClick={onClick}
      data-item={kind === "right" || undefined}
    >
      <Icon name={kind === "right" ? "check" : "cross"} />
      {words[kind]}
    </button>
  );
  return (
    <span className="verdict">
      {button("right", isRight, right)}
      {button("wrong", isWrong, wrong)}
    </span>
  );
}

/** What the mark says, with a button that removes it; and why a change was refused. */
export function MarkStatus({ marker: { mark, error, remove } }: { marker: Marker }): ReactNode {
  const words = useWords().marks;
  const allowed = useMayReview();
  return (
    <>
      {mark && (
        <p className="row small">
          <span>{words.made(meaningOf(mark, words))}</span>
          {allowed && (
            <button type="button" className="link" onClick={remove}>
              {words.remove}
            </button>
          )}
        </p>
      )}
      {error && <Refusal error={error} />}
    </>
  );
}

/** For the skill that routing did not find, which is when a mark matters most. */
export function Correction({ marker, onDone }: { marker: Marker; onDone?: () => void }): ReactNode {
  const words = useWords().marks;
  const [typed, setTyped] = useState("");
  const found = useCall("skills/search", { text: useSettled(typed), limit: 10 }, 0).data;
  const list = useId();
  const set = async (options: MarkOptions): Promise<void> => {
    if (!(await marker.set(options))) return;
    setTyped("");
    onDone?.();
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    set({ skills: [typed.trim()] });
  };
  return (
    <form className="correction row" onSubmit={submit}>
      <input
        list={list}
        aria-label={words.which}
        placeholder={words.which}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        maxLength={500}
        pattern=".*\S.*"
        required
      />
      <datalist id={list}>
        {found?.skills.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <button type="submit" className="button">
        {words.mark}
      </button>
      <button type="button" className="button" aria-pressed={saysNone(marker.mark)} onClick={() => set({ none: true })}>
        {words.noneShould}
      </button>
    </form>
  );
}
