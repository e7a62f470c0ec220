import type { Season } from "../../table";
import { Plot } from "../game/Chart";
import { Change, Place } from "../game/Standings";
import { signed, t } from "../text";

/** The styles tell so many lines apart. */
const MOST_LINES = 8;

export const meanName = (mean: number): string => signed(Number(mean.toFixed(1)));
const percent = (rate: number | null) => (rate === null ? "–" : `${Math.round(rate * 100)}%`);

export function SeasonTables({ season, caption }: { season: Season; caption: string }) {
  const { ids, players } = season;
  const { columns } = t.club;
  const plotted = players.slice(0, MOST_LINES);
  const heads = (...titles: string[]) =>
    [t.game.columns.player, ...titles].map((x) => <th>{x}</th>);
  const head = (name: string) => (
    <th scope="row">
      <bdi>{name}</bdi>
    </th>
  );
  return (
    <>
      <section class="card">
        <h2>{caption}</h2>
        <table class="standings">
          <thead>
            <tr>
              <th>
                <span class="unseen">{t.game.columns.place}</span>
              </th>
              {heads(columns.games, columns.mean, columns.total)}
            </tr>
          </thead>
          <tbody>
            {players.map(({ rank, name, games, mean, total }) => (
              <tr>
                <td>
                  <Place place={rank} />
                </td>
                {head(name)}
                <td>{games}</td>
                <td>{meanName(mean)}</td>
                <td>
                  <Change amount={total} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <Plot
        title={t.club.running}
        names={plotted.map(({ name }) => name)}
        series={plotted.map(({ running }) => running.map(([game, total]) => [game + 1, total]))}
        steps={ids.length}
        start={0}
        margin={10}
      />
      <section class="card">
        <h2>{t.club.rates}</h2>
        <table class="rates">
          <thead>
            <tr>{heads(columns.places, columns.wins, columns.dealIns, t.riichi.riichi)}</tr>
          </thead>
          <tbody>
            {players.map(({ name, places, meanPlace, winRate, dealInRate, riichiRate }) => (
              <tr>
                {head(name)}
                <td>
                  {places.join("-")} <small>{t.club.meanPlace(meanPlace.toFixed(2))}</small>
                </td>
                {[winRate, dealInRate, riichiRate].map((rate) => (
                  <td>{percent(rate)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
