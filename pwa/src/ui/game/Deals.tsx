import { formerValue } from "../../drafts/outcome";
import { openEntry } from "../../games/actions";
import { namesOf, scoresheetOf, type Line } from "../../games/scoresheet";
import type { StoredGame } from "../../storage/records";
import { valueName } from "../hand/worth";
import { Name } from "../parts/Name";
import { go } from "../shell/router";
import { roundName, t } from "../text";
import { dealAddress } from "./form";
import { Change } from "./Standings";

/** Each player's change of points, side by side. */
export function Changes({
  names,
  changes,
}: {
  names: readonly string[];
  changes: readonly number[];
}) {
  return (
    <span class="changes">
      {changes.map((amount, player) => (
        <span>
          <small>
            <Name names={names} player={player} />
          </small>{" "}
          <Change amount={amount} />{" "}
        </span>
      ))}
    </span>
  );
}

function outcomeName({ deal, event, obstacle }: Line, names: readonly string[]): string {
  const culprits = event.culprits.map((player) => names[player]).join(", ");
  if (culprits) return `${t.deal.kinds[event.kind]} · ${culprits}`;
  if (event.kind === "win" && event.calls.length === 0) return "?";
  if (deal.draw) return t.deal.kinds[deal.draw.kind];
  const values = obstacle ? "?" : deal.wins!.map((win) => valueName(win)).join(", ");
  const bump = event.calls.length > deal.wins!.length ? ` · ${t.deal.bumped}` : "";
  return `${event.from === "tsumo" ? t.tsumo : t.ron} · ${values}${bump}`;
}

function obstacleName({ obstacle }: Line): string {
  if (obstacle === "not-in-rules") return t.game.notInRules;
  return obstacle === "unanswered" ? t.game.unanswered : t.result.errors[obstacle!];
}

/** Stands beside the scores for as long as they cannot be trusted. */
export function Unresolved({ stored: { id, game } }: { stored: StoredGame }) {
  const { unresolved } = scoresheetOf(game);
  if (unresolved.length === 0) return null;
  return (
    <div class="card stack unresolved" role="alert">
      <b class="loss">{t.game.unresolved(unresolved.length)}</b>
      {unresolved.map((line) => (
        <button key={line.event.id} onClick={() => go(dealAddress(id, line.event.id))}>
          {roundName(line.before)}: {obstacleName(line)}
        </button>
      ))}
    </div>
  );
}

/** The latest first. A tap opens a deal for correction. */
export function Deals({ stored }: { stored: StoredGame }) {
  const { deals, surplus, rules } = scoresheetOf(stored.game);
  const names = namesOf(stored.game);
  const remark = (line: Line) =>
    (line.obstacle && obstacleName(line)) ||
    (openEntry(stored, line.event.id) && t.game.unsaved) ||
    (line.event.calls.some((call) => formerValue(call, { rules, position: line.before })) &&
      t.game.former);
  return (
    <section class="card">
      <h2>{t.game.deals}</h2>
      {surplus > 0 && <p class="loss">{t.game.surplus(surplus)}</p>}
      <ul class="lines">
        {[...deals].reverse().map((line) => (
          <li key={line.event.id}>
            <button class="deal" onClick={() => go(dealAddress(stored.id, line.event.id))}>
              <span class="heading">
                <b>
                  {roundName(line.before)}
                  {line.before.honba > 0 && ` · ${t.honba(line.before.honba)}`}
                </b>{" "}
                <small>{outcomeName(line, names)}</small>
              </span>{" "}
              <Changes names={names} changes={line.changes} />
              {remark(line) && <span class="loss">{remark(line)}</span>}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
