/** A stored game or hand as one entry of a list. */

import { rulesOf } from "../../drafts/rules";
import { judge } from "../../drafts/verdict";
import { namesOf, scoresheetOf } from "../../games/scoresheet";
import type { StoredGame, StoredHand } from "../../storage/records";
import { HandLine } from "../hand/HandView";
import { called, valueName } from "../hand/worth";
import { Name } from "../parts/Name";
import { Link } from "../parts/Screen";
import { dateName, points, roundName, t } from "../text";

function progress({ game }: StoredGame): [string, readonly number[]] {
  const { ending, standings } = game.result ?? scoresheetOf(game);
  const final = standings.map(({ score }) => score);
  if (game.result) return [t.game.endings[game.result.ending], final];
  const { position, scores } = scoresheetOf(game);
  return ending ? [t.game.notFinal, final] : [roundName(position), scores];
}

export function GameItem({ stored }: { stored: StoredGame }) {
  const { id, game, created, origin } = stored;
  const [stage, scores] = progress(stored);
  const names = namesOf(game);
  return (
    <Link to={`game/${id}`} class="item">
      <span class="heading">
        <b class={game.result ? "" : "live"}>{stage}</b> <small>{dateName(created)}</small>
      </span>
      <span class="changes">
        {scores.map((score, player) => (
          <span>
            <small>
              <Name names={names} player={player} />
            </small>{" "}
            <b>{points(score)}</b>
          </span>
        ))}
      </span>
      {origin && <small>{t.game.fork}</small>}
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
        <b>{headline}</b> <small>{detail ?? dateName(stored.created)}</small>
      </span>
      <HandLine draft={stored.draft} />
    </Link>
  );
}
