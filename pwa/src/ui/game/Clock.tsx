/** The timer, and the choices that end a game early: when time is up, and the dealer's stop. */

import { useEffect, useState } from "preact/hooks";

import { endGame } from "../../games/actions";
import { namesOf, scoresheetOf } from "../../games/scoresheet";
import { callTime } from "../../games/table";
import type { StoredGame } from "../../storage/records";
import { Link } from "../parts/Screen";
import { t } from "../text";
import { changeGame } from "./form";

/** Null without a timer. It counts by the wall clock, which also runs while the page is closed. */
function useSecondsLeft(until?: number | null): number | null {
  const [, redraw] = useState(0);
  const left = until ? Math.max(0, Math.ceil((until - Date.now()) / 1000)) : null;
  useEffect(() => {
    if (!left) return;
    const ticking = setInterval(() => redraw(Date.now()), 1000);
    return () => clearInterval(ticking);
  }, [Boolean(left)]);
  return left;
}

export function TimerLink({ stored: { id, game } }: { stored: StoredGame }) {
  const left = useSecondsLeft(game.timer);
  const { dealsLeft } = scoresheetOf(game);
  if (dealsLeft !== null) return <b role="status">{t.table.dealsLeft(dealsLeft)}</b>;
  return (
    <Link to={`game/${id}/timer`} class="button">
      <span class={left === null ? "" : "unseen"}>{t.table.timer}</span>{" "}
      {left !== null && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`}
    </Link>
  );
}

export function CallTime({ id, then }: { id: string; then?(): void }) {
  return (
    <div class="row">
      {([0, 1] as const).map((more) => (
        <button onClick={() => changeGame(id, (old) => callTime(old, more)).then(then)}>
          {t.table.timeEndings[more]}
        </button>
      ))}
    </div>
  );
}

/** The players say when time was up, since a deal may have ended before it and be recorded after. */
export function TimeUp({ stored: { id, game } }: { stored: StoredGame }) {
  const up = useSecondsLeft(game.timer) === 0 && scoresheetOf(game).dealsLeft === null;
  useEffect(() => {
    // A browser refuses to vibrate, with an error, on a page that nobody has touched yet.
    if (up && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(400);
  }, [up]);
  if (!up) return null;
  return (
    <div class="card stack unresolved" role="alert">
      <b>{t.game.endings.time}</b>
      <p class="aside">{t.table.timeAbout}</p>
      <CallTime id={id} />
    </div>
  );
}

export function DealersStop({ stored: { id, game } }: { stored: StoredGame }) {
  const { dealerMayStop, position } = scoresheetOf(game);
  if (!dealerMayStop) return null;
  return (
    <div class="card stack" role="status">
      <p>{t.table.mayStop(namesOf(game)[position.dealer])}</p>
      <button onClick={() => changeGame(id, endGame)}>{t.table.stop}</button>
    </div>
  );
}
