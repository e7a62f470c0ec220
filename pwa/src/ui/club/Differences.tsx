import { useState } from "preact/hooks";

import { namesOf, scoresheetOf } from "../../games/scoresheet";
import { STICK } from "../../scoring";
import type { StoredGame } from "../../storage/records";
import { isLastDeal, needsToMoveUp, type Need } from "../../table/needs";
import { Unresolved } from "../game/Deals";
import { PlayerChips } from "../game/PlayerChips";
import { Change } from "../game/Standings";
import { called, valueName } from "../hand/worth";
import { Screen } from "../parts/Screen";
import { points, t } from "../text";

function NeedLine({ way, need }: { way: string; need: Need | null }) {
  return (
    <li class="line need">
      <span>{way}</span>{" "}
      {need ? (
        <b>
          {called(need.payment.shares)}{" "}
          <small>
            {valueName(need.value, need.payment.limit)} → {t.rules.place(need.place)}
          </small>
        </b>
      ) : (
        t.table.noHand
      )}
    </li>
  );
}

function Needs({ stored: { game }, player }: { stored: StoredGame; player: number }) {
  const { place, tsumo, ron } = needsToMoveUp(scoresheetOf(game).played, player);
  if (place === 1) return <p class="card">{t.table.leads}</p>;
  const from = (name: string, other: number) =>
    other !== player && <NeedLine way={t.conditions.ronFrom(name)} need={ron[other]} />;
  return (
    <section class="card">
      <h2>{t.table.toMoveUp(place)}</h2>
      <ul>
        <NeedLine way={t.tsumo} need={tsumo} />
        {namesOf(game).map(from)}
      </ul>
      <p class="aside">{t.table.needsAbout}</p>
    </section>
  );
}

/** How far a player is from each of the others and, in the last deal, what would close the gap. */
export function Differences({ stored }: { stored: StoredGame }) {
  const state = scoresheetOf(stored.game);
  const names = namesOf(stored.game);
  const [player, setPlayer] = useState(state.position.dealer);
  const paid = (each: number) => (!state.ending && state.riichi.includes(each) ? STICK : 0);
  const scores = state.scores.map((score, each) => score - paid(each));
  const others = [...names.keys()].filter((other) => other !== player);
  return (
    <Screen title={t.table.differences} parent={`game/${stored.id}`}>
      <Unresolved stored={stored} />
      <PlayerChips<number>
        label={t.game.columns.player}
        names={names}
        choices={[...names.keys()]}
        chosen={[player]}
        onPick={setPlayer}
      />
      <section class="card">
        <h2>{t.table.against(names[player], points(scores[player]))}</h2>
        <ul>
          {others.map((other) => (
            <li class="line gap">
              <span>{names[other]}</span> <Change amount={scores[player] - scores[other]} />
            </li>
          ))}
        </ul>
      </section>
      {isLastDeal(state) && <Needs stored={stored} player={player} />}
    </Screen>
  );
}
