import { useRef } from "preact/hooks";

import { setTimer } from "../../games/table";
import type { StoredGame } from "../../storage/records";
import { CallTime } from "../game/Clock";
import { changeGame } from "../game/form";
import { Screen } from "../parts/Screen";
import { go } from "../shell/router";
import { changeSettings, settings } from "../shell/settings";
import { t } from "../text";

const USUAL_MINUTES = 60;
const MOST_MINUTES = 600;

export function SetTimer({ stored: { id, game } }: { stored: StoredGame }) {
  const field = useRef<HTMLInputElement>(null);
  const close = () => go(`game/${id}`);
  const set = (until: number | null) => changeGame(id, (old) => setTimer(old, until)).then(close);
  const start = (event: Event) => {
    event.preventDefault();
    const minutes = field.current!.valueAsNumber;
    void changeSettings({ minutes });
    void set(Date.now() + minutes * 60_000);
  };
  return (
    <Screen title={t.table.timer} parent={`game/${id}`}>
      <form class="card stack" onSubmit={start}>
        <label class="line">
          <span>{t.table.minutes}</span>
          <input
            ref={field}
            type="number"
            required
            min={1}
            max={MOST_MINUTES}
            defaultValue={String(settings.value.minutes ?? USUAL_MINUTES)}
          />
        </label>
        <button class="primary">{t.table.startTimer}</button>
      </form>
      {game.timer && <button onClick={() => set(null)}>{t.table.stopTimer}</button>}
      <section class="card stack">
        <h2>{t.table.callTime}</h2>
        <CallTime id={id} then={close} />
      </section>
    </Screen>
  );
}
