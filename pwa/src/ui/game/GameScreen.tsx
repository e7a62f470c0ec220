import { callOf, withKind, withWinners, type Entry } from "../../drafts/entry";
import { changeEntry } from "../../games/actions";
import { last, redo, undo } from "../../games/history";
import { namesOf, scoresheetOf } from "../../games/scoresheet";
import type { Step } from "../../games/types";
import type { StoredGame } from "../../storage/records";
import { isLastDeal } from "../../table";
import { IconButton } from "../parts/Icon";
import { Link, Screen } from "../parts/Screen";
import { go } from "../shell/router";
import { roundName, rulesName, t } from "../text";
import { Adjustments } from "./Adjustments";
import { Chart } from "./Chart";
import { DealersStop, TimerLink, TimeUp } from "./Clock";
import { Deals, Unresolved } from "./Deals";
import { changeGame, dealAddress } from "./form";
import { Seats } from "./Seats";
import { Standings } from "./Standings";

function stepName({ action }: Step, names: readonly string[]): string {
  if ("player" in action) return t.actions[action.type](names[action.player]);
  if ("position" in action) return t.actions[action.type](roundName(action.position));
  return t.actions[action.type];
}

const winBy = (player: number) => (entry: Entry) =>
  withKind(callOf(entry, player) ? entry : withWinners(entry, [player]), "win");

export function GameScreen({ stored }: { stored: StoredGame }) {
  const { id, game } = stored;
  const state = scoresheetOf(game);
  const table = { players: namesOf(game), state };
  const open = (change: (entry: Entry) => Entry) =>
    changeGame(id, (old) => changeEntry(old, null, change)).then(() => go(dealAddress(id, null)));
  const undone = last(stored.redo);
  const link = (page: string, label: string, look = "") => (
    <Link to={`game/${id}/${page}`} class={`button ${look}`}>
      {label}
    </Link>
  );

  const travel = (way: "undo" | "redo") => {
    const step = last(stored[way]);
    return (
      <IconButton
        icon={way}
        label={step ? `${t[way]}: ${stepName(step, table.players)}` : t[way]}
        disabled={!step}
        onClick={() => changeGame(id, { undo, redo }[way])}
      />
    );
  };
  const actions = (
    <>
      {travel("undo")}
      {travel("redo")}
      <IconButton
        icon="settings"
        label={t.game.settings}
        onClick={() => go(`game/${id}/settings`)}
      />
    </>
  );
  const dock = (
    <>
      <p class="undone" role="status">
        {undone && t.game.undone(stepName(undone, table.players))}
      </p>
      {state.ending ? (
        <div class="row">
          {game.result && link("send", t.club.send, "large")}
          <Link to={`new/${id}`} class="button primary large">
            {t.game.again}
          </Link>
        </div>
      ) : (
        <div class="row">
          <button class="large" onClick={() => open((old) => withKind(old, "exhaustive"))}>
            {t.game.draw}
          </button>
          <button class="primary large" onClick={() => open((old) => withKind(old, "win"))}>
            {t.game.win}
          </button>
        </div>
      )}
    </>
  );
  return (
    <Screen class="table" title={rulesName(game.rules)} parent="" actions={actions} dock={dock}>
      {!state.ending && (
        <div class="felt">
          <TimeUp stored={stored} />
          <DealersStop stored={stored} />
          <Seats stored={stored} onWinner={(player) => open(winBy(player))} />
          <div class="row tools">
            {link("differences", isLastDeal(state) ? t.table.needs : t.table.differences)}
            <TimerLink stored={stored} />
            {link("adjust", t.table.adjust)}
          </div>
        </div>
      )}
      <Unresolved stored={stored} />
      {state.ending && (
        <>
          <Standings {...table} />
          <div class="row">
            {link("adjust", t.table.adjust)}
            <Link to="standings" class="button">
              {t.club.standings}
            </Link>
          </div>
        </>
      )}
      {state.deals.length === 0 ? (
        !state.ending && <p class="aside">{t.game.noDeals}</p>
      ) : (
        <>
          <Chart {...table} />
          <Deals stored={stored} />
          {!state.ending && <Standings {...table} />}
        </>
      )}
      {!game.events.some(({ type }) => type === "deal") &&
        link(
          "scores",
          state.ending === "final-scores" ? t.table.correctScores : t.table.onlyScores,
        )}
      <Adjustments stored={stored} />
    </Screen>
  );
}
