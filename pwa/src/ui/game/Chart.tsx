import type { GameState } from "../../table";
import { points, t } from "../text";

const WIDTH = 320;
const HEIGHT = 140;
const LEFT = 44;
const PAD = 8;

interface PlotProps {
  title: string;
  names: readonly string[];
  /** For each name, its values at steps from 1 to `steps`. Every line sets out from `start`. */
  series: readonly (readonly (readonly [step: number, value: number])[])[];
  steps: number;
  start: number;
  /** The plot reaches at least so far above and below the start. */
  margin: number;
}

export function Plot({ title, names, series, steps, start, margin }: PlotProps) {
  const values = series.flat().map(([, value]) => value);
  const low = values.reduce((a, b) => Math.min(a, b), start - margin);
  const high = values.reduce((a, b) => Math.max(a, b), start + margin);
  const x = (step: number) => LEFT + ((WIDTH - LEFT - PAD) * step) / steps;
  const y = (value: number) => PAD + ((HEIGHT - 2 * PAD) * (high - value)) / (high - low);
  const levels = [start, ...[low, high].filter((level) => Math.abs(y(level) - y(start)) > 12)];
  return (
    <section class="card chart">
      <h2>{title}</h2>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={title}>
        {levels.map((level) => (
          <>
            <line x1={LEFT} x2={WIDTH} y1={y(level)} y2={y(level)} />
            <text x={LEFT - 5} y={y(level) + 3}>
              {points(level)}
            </text>
          </>
        ))}
        {series.map((line, at) => (
          <polyline
            class={`series-${at}`}
            points={[[line[0][0] - 1, start], ...line].map(([a, b]) => `${x(a)},${y(b)}`).join(" ")}
          />
        ))}
      </svg>
      <ul class="legend">
        {names.map((name, at) => (
          <li>
            <svg viewBox="0 0 24 6" aria-hidden="true">
              <polyline class={`series-${at}`} points="1,3 23,3" />
            </svg>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** Each player's score after each deal. The list of deals has the same figures as text. */
export function Chart({ players, state }: { players: readonly string[]; state: GameState }) {
  const { deals, rules } = state;
  return (
    <Plot
      title={t.game.chart}
      names={players}
      series={players.map((_, player) => deals.map(({ scores }, at) => [at + 1, scores[player]]))}
      steps={deals.length}
      start={rules.start_points}
      margin={5000}
    />
  );
}
