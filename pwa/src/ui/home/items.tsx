/** A stored game or hand as one entry of a list. */

import { rulesOf } from "../../drafts/rules";
import { judge } from "../../drafts/verdict";
import { namesOf, scoresheetOf } from "../../games/scoresheet";
import type { StoredGame, StoredHand } from "../../storage/records";
import { Change } from "../game/Standings";
import { HandLine } from "../hand/HandView";
import { called, valueName } from "../hand/worth";
import { Name } from "../parts/Name";
import { Link } from "../parts/Screen";
import { dateName, points, roundName, rulesName, t } from "../text";

function progress({ game }: StoredGame) {
  if (game.result) return { ...game.result, stage: t.game.endings[game.result.ending] };
  const { ending, standings, position, scores } = scoresheetOf(game);
  if (ending) return { standings, stage: t.game.notFinal };
  // The sticks on the table are nobody's yet.
  const now = standings.map((standing, player) => ({ ...standing, score: scores[player] }));
  return { standings: now, stage: roundName(position) };
}

/** The players in the order of their places. */
export function GameSummary({ stored }: { stored: StoredGame }) {
  const { game, created, origin } = stored;
  const { stage, standings } = progress(stored);
  const names = namesOf(game);
  const byPlace = [...standings.entries()].sort(([, a], [, b]) => a.place - b.place);
  return (
    <>
      <span class="heading">
        <b class={game.result ? "" : "live"}>{stage}</b>{" "}
        <small>
          {rulesName(game.rules)} · {dateName(created)}
        </small>
      </span>
      <span class="changes">
        {byPlace.map(([player, { place, score, result }]) => (
          <span>
            <small class="placed">
              <b>{place}</b> <Name names={names} player={player} />
            </small>{" "}
            {game.result ? (
              <>
                <Change amount={result} /> <small>{points(score)}</small>
              </>
            ) : (
              <b>{points(score)}</b>
            )}{" "}
          </span>
        ))}
      </span>
      {origin && <small>{t.game.fork}</small>}
    </>
  );
}

export function GameItem({ stored }: { stored: StoredGame }) {
  return (
    <Link to={`game/${stored.id}`} class="item">
      <GameSummary stored={stored} />
    </Link>
  );
}

function summary({ draft, rules }: StoredHand): [string, string?] {
  const verdict = judge(draft, rulesOf(rules));
  switch (verdict.is) {
    case "score":
      return [called(verdict.score.sharesWithHonba), valueName(verdict.score, verdict.score.limit)];
    case "waits":
      return [verdict.waits.shanten > 0 ? t.result.notReady : t.result.waits];
    case "question":
      return [t.home.unfinished];
    default:
      return [t.result.errors[verdict.refusal.error]];
  }
}

export function HandItem({ stored }: { stored: StoredHand }) {
  const [headline, detail] = summary(stored);
  return (
    <Link to={`hand/${stored.id}`} class="item">
      <span class="heading">
        <b>{headline}</b> <small>{detail}</small>
      </span>
      <HandLine draft={stored.draft} />
      <small>{dateName(stored.created)}</small>
    </Link>
  );
}
