import type { Scoresheet } from "../../games/scoresheet";
import type { Extras } from "../../table";
import { points, signed, t } from "../text";

export function Standings({ players, state }: { players: readonly string[]; state: Scoresheet }) {
  const rows = state.standings.map((standing, player) => ({
    ...standing,
    name: players[player],
    extras: Object.entries(state.extras[player]) as [keyof Extras, number][],
  }));
  const { columns } = t.game;
  const title = state.unresolved.length > 0 ? t.game.notFinal : t.game.result;
  return (
    <section class="card">
      <h2>{state.ending ? `${title} · ${t.game.endings[state.ending]}` : t.game.standings}</h2>
      <table class="standings">
        <thead>
          <tr>
            <th>
              <span class="unseen">{columns.place}</span>
            </th>
            <th>{columns.player}</th>
            <th>{columns.score}</th>
            <th>{columns.uma}</th>
            <th>{columns.result}</th>
          </tr>
        </thead>
        <tbody>
          {rows
            .sort((a, b) => a.place - b.place)
            .map(({ place, name, score, uma, extras, result }) => (
              <tr>
                <td>
                  <Place place={place} />
                </td>
                <th scope="row">
                  <bdi>{name}</bdi>
                  {extras.map(
                    ([kind, amount]) =>
                      amount !== 0 && (
                        <small>
                          {t.table.extras[kind]} {signed(amount)}
                        </small>
                      ),
                  )}
                </th>
                <td>{points(score)}</td>
                <td>{signed(uma)}</td>
                <td>
                  <Change amount={result} />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </section>
  );
}

export function Place({ place }: { place: number }) {
  return <span class={place === 1 ? "place first" : "place"}>{place}</span>;
}

export function Change({ amount }: { amount: number }) {
  return <b class={amount > 0 ? "gain" : amount < 0 ? "loss" : "even"}>{signed(amount)}</b>;
}
