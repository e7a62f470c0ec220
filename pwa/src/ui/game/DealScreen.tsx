/** The form for how a deal ended, for the one in play or for a past one. */

import { useState } from "preact/hooks";

import { callOf, sourcesOf, toggled, toggleWinner } from "../../drafts/entry";
import { withKind, withSource } from "../../drafts/entry";
import { kindsUnder, outcomeOf, tenpaiOf, winnersOf } from "../../drafts/outcome";
import { deleteDeal, discardEntry, openEntry, recordEntry } from "../../games/actions";
import { newEventId } from "../../games/events";
import { canRiichi } from "../../games/scoresheet";
import { insertDeal } from "../../games/table";
import type { GameRecord } from "../../games/types";
import { settle } from "../../scoring";
import { Chips, optionsOf } from "../parts/controls";
import { IconButton } from "../parts/Icon";
import { Screen } from "../parts/Screen";
import { confirmThen } from "../shell/messages";
import { closePage } from "../shell/router";
import { roundName, t } from "../text";
import { Changes } from "./Deals";
import { changeGame, dealAddress, type DealForm } from "./form";
import { PlayerChips } from "./PlayerChips";
import { WinCard } from "./WinCard";

interface PlayersProps {
  form: DealForm;
  label: string;
  field: "riichi" | "tenpai" | "culprits";
  chosen?: readonly number[];
  locked?(player: number): boolean;
}

function Players({ form: { names, entry, edit }, field, chosen, ...chips }: PlayersProps) {
  return (
    <PlayerChips
      {...chips}
      names={names}
      choices={[...names.keys()]}
      chosen={chosen ?? entry[field]}
      onPick={(player) => edit((old) => ({ ...old, [field]: toggled(old[field], player) }))}
    />
  );
}

function Wins({ form }: { form: DealForm }) {
  const { names, entry, table, edit } = form;
  const { paid, bumped } = winnersOf(entry, table.rules);
  const marked = entry.calls.length > 0;
  return (
    <>
      <PlayerChips
        label={t.deal.winner}
        names={names}
        choices={[...names.keys()]}
        chosen={entry.calls.map(({ winner }) => winner)}
        onPick={(player) => edit((old) => toggleWinner(old, player, names.length))}
      />
      {marked && (
        <PlayerChips
          label={t.deal.from}
          names={names}
          choices={sourcesOf(entry, names.length)}
          chosen={[entry.from]}
          onPick={(from) => edit((old) => withSource(old, from))}
        />
      )}
      {marked && paid.length === 0 && <p class="card">{t.deal.threeRons}</p>}
      {typeof entry.from === "number" && bumped.length > 0 && (
        <p class="card" role="status">
          {t.deal.headBump(names[paid[0]], names[entry.from])}
        </p>
      )}
      {entry.from !== null &&
        paid.map((winner) => <WinCard key={winner} form={form} call={callOf(entry, winner)!} />)}
    </>
  );
}

export function DealScreen({ form }: { form: DealForm }) {
  const { stored, deal, base, names, table, entry, edit } = form;
  const { kind } = entry;
  const { position, rules } = table;
  const outcome = outcomeOf(entry, table);
  const finish = (change: (old: GameRecord) => GameRecord) => () =>
    changeGame(stored.id, change).then(() => closePage(base, `game/${stored.id}`));
  const discard = finish((old) => discardEntry(old, deal));
  const remove = finish((old) => deleteDeal(old, deal!));
  const [inserted] = useState(newEventId);
  const insert = () =>
    changeGame(stored.id, (old) => insertDeal(old, deal!, inserted)).then(() =>
      closePage(base, dealAddress(stored.id, inserted)),
    );
  const inRiichi = (player: unknown) => entry.riichi.includes(player as number);

  const dock = (
    <>
      {!outcome.obstacle && (
        <div role="group" aria-label={t.deal.changes}>
          <Changes names={names} changes={settle(outcome.deal, position, rules).changes} />
        </div>
      )}
      <button
        class="primary large"
        disabled={outcome.obstacle !== null}
        onClick={finish((old) => recordEntry(old, deal))}
      >
        {deal === null ? t.deal.record : t.deal.save}
      </button>
    </>
  );
  return (
    <Screen
      title={`${roundName(position)} · ${t.honba(position.honba)}`}
      parent={`game/${stored.id}`}
      dock={dock}
      actions={
        deal !== null && (
          <IconButton
            icon="trash"
            label={t.delete}
            onClick={() => confirmThen(t.deal.askDelete, t.delete, remove)}
          />
        )
      }
    >
      <Chips
        quiet
        class="grid"
        label={t.deal.outcome}
        options={optionsOf(kindsUnder(rules), (each) => t.deal.kinds[each])}
        chosen={[kind]}
        onPick={(chosen) => edit((old) => withKind(old, chosen))}
      />
      {outcome.obstacle === "not-in-rules" && <p class="card loss">{t.game.notInRules}</p>}
      {kind === "win" && <Wins form={form} />}
      {(kind === "nagashi" || kind === "chombo") && (
        <Players form={form} label={t.deal[kind]} field="culprits" />
      )}
      {(kind === "exhaustive" || kind === "nagashi") && (
        <Players
          form={form}
          label={t.deal.tenpai}
          field="tenpai"
          chosen={tenpaiOf(entry)}
          locked={inRiichi}
        />
      )}
      <Players
        form={form}
        label={t.deal.riichi}
        field="riichi"
        locked={(player) => !inRiichi(player) && !canRiichi(table, player)}
      />
      {kind === "win" && inRiichi(entry.from) && <p class="aside">{t.deal.riichiDiscard}</p>}
      {deal !== null && !openEntry(stored, deal) && !outcome.obstacle && (
        <button onClick={insert}>{t.table.insert}</button>
      )}
      {openEntry(stored, deal) && (
        <button
          class="plain destructive"
          onClick={() => confirmThen(t.deal.askDiscard, t.deal.discard, discard)}
        >
          {t.deal.discard}
        </button>
      )}
    </Screen>
  );
}
