import { toggleRiichi } from "../../games/actions";
import { canRiichi, namesOf, scoresheetOf } from "../../games/scoresheet";
import { STICK } from "../../scoring";
import type { StoredGame } from "../../storage/records";
import { seatOf } from "../../table";
import { Name } from "../parts/Name";
import { settings } from "../shell/settings";
import { points, roundName, t } from "../text";
import { changeGame } from "./form";

interface SeatsProps {
  stored: StoredGame;
  onWinner(player: number): void;
}

/** The table from above. Play goes anticlockwise from the first dealer, at the bottom. */
export function Seats({ stored: { id, game }, onWinner }: SeatsProps) {
  const state = scoresheetOf(game);
  const { position, scores } = state;
  const names = namesOf(game);
  const declare = (player: number) => changeGame(id, (old) => toggleRiichi(old, player));
  return (
    <div class={`seats of-${names.length} ${settings.value.turnScores ? "turned" : ""}`}>
      <div class="centre">
        <h2>{roundName(position)}</h2>
        <p>{t.honba(position.honba)}</p>
        <p>{t.sticks(position.sticks + state.riichi.length)}</p>
      </div>
      {names.map((name, player) => {
        const wind = seatOf(position, player, names.length);
        const riichi = state.riichi.includes(player);
        return (
          <div class={`seat seat-${player}`} role="group" aria-label={name}>
            <button class="player" onClick={() => onWinner(player)}>
              <span class={wind === "E" ? "wind dealer" : "wind"}>{t.winds[wind]}</span>{" "}
              <Name names={names} player={player} />{" "}
              <strong>{points(scores[player] - (riichi ? STICK : 0))}</strong>
            </button>
            <button
              class="declare"
              aria-label={t.riichi.riichi}
              aria-pressed={riichi}
              disabled={!riichi && !canRiichi(state, player)}
              onClick={() => declare(player)}
            >
              {riichi ? <span class="stick" /> : t.riichi.riichi}
            </button>
          </div>
        );
      })}
    </div>
  );
}
