/** The forms that take a number for each player: an adjustment, and final scores. */

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";

import { newEventId } from "../../games/events";
import { namesOf, scoresheetOf } from "../../games/scoresheet";
import { adjust, setFinalScores } from "../../games/table";
import type { GameRecord } from "../../games/types";
import { describeProblem, InputError, STICK } from "../../scoring";
import type { StoredGame } from "../../storage/records";
import { MAX_REASON } from "../../table";
import { sum } from "../../table/results";
import { changeGame } from "../game/form";
import { Chips, optionsOf } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { go } from "../shell/router";
import { points, t, words } from "../text";

interface FormProps {
  stored: StoredGame;
  title: string;
  fields: readonly (readonly [label: string, value?: number])[];
  /** It stands over the button, and follows the typing. */
  status?(numbers: number[]): string;
  /** An empty field is NaN. Throws `InputError`. */
  save(old: GameRecord, numbers: number[]): GameRecord;
  children: ComponentChildren;
}

function Form({ stored: { id }, title, fields, status, save, children }: FormProps) {
  const card = useRef<HTMLDivElement>(null);
  const [typed, setTyped] = useState(fields.map(([, value = NaN]) => value));
  const [problem, setProblem] = useState("");
  const inputs = () => [...card.current!.querySelectorAll("input")];
  const numbers = () => inputs().map((input) => input.valueAsNumber);
  const submit = async () => {
    // The browser gives no number for "1-", which must not pass for an empty field.
    if (!inputs().every((input) => input.reportValidity())) return;
    const given = numbers();
    try {
      await changeGame(id, (old) => save(old, given));
      go(`game/${id}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setProblem(t.rules.invalid(describeProblem(error.problem, words)));
    }
  };
  const follow = () => {
    setTyped(numbers());
    setProblem("");
  };
  const dock = (
    <>
      <p class={problem && "loss"} role="status">
        {problem || status?.(typed)}
      </p>
      <button class="primary large" onClick={submit}>
        {t.deal.save}
      </button>
    </>
  );
  return (
    <Screen title={title} parent={`game/${id}`} dock={dock}>
      {children}
      <div class="card" ref={card} onInput={follow} onKeyUp={(e) => e.key === "Enter" && submit()}>
        {fields.map(([label, value]) => (
          <label class="line">
            <span>{label}</span>
            <input type="number" step="any" defaultValue={value?.toString()} />
          </label>
        ))}
      </div>
    </Screen>
  );
}

export function Adjust({ stored }: { stored: StoredGame }) {
  const [id] = useState(newEventId);
  const [target, setTarget] = useState<"points" | "results">("points");
  const reason = useRef<HTMLInputElement>(null);
  const save = (old: GameRecord, numbers: number[]) =>
    adjust(old, id, {
      type: "adjustment",
      reason: reason.current?.value.trim() ?? "",
      [target]: numbers.map((number) => number || 0),
    });
  const fields = namesOf(stored.game).map((name) => [name] as const);
  return (
    <Form stored={stored} title={t.table.adjustTitle} fields={fields} save={save}>
      <label class="card stack">
        <span class="caption">{t.table.reason}</span>
        <input ref={reason} maxLength={MAX_REASON} />
      </label>
      <Chips
        class="segments"
        label={t.table.target}
        options={optionsOf(["points", "results"] as const, (each) => t.table.targets[each])}
        chosen={[target]}
        onPick={setTarget}
      />
      <p class="aside">{t.table.targetsAbout[target]}</p>
    </Form>
  );
}

export function FinalScores({ stored }: { stored: StoredGame }) {
  const { game } = stored;
  const { players, start_points } = scoresheetOf(game).rules;
  const given = game.events.find((event) => event.type === "final-scores");
  const fields = [
    ...namesOf(game).map((name, player) => [name, given?.scores[player]] as const),
    [t.table.sticksLeft, given?.sticks ?? 0] as const,
  ];
  const split = (numbers: number[]) => ({
    scores: numbers.slice(0, players),
    sticks: numbers[players] || 0,
  });
  const status = (numbers: number[]) => {
    const { scores, sticks } = split(numbers);
    const total = sum(scores.map((score) => score || 0)) + sticks * STICK;
    return t.table.sum(points(total), points(players * start_points));
  };
  return (
    <Form
      stored={stored}
      title={t.table.finalScores}
      fields={fields}
      status={status}
      save={(old, numbers) => setFinalScores(old, { type: "final-scores", ...split(numbers) })}
    >
      <p class="aside">{t.table.finalAbout}</p>
    </Form>
  );
}
