import { useState } from "preact/hooks";

import { playersOf, speller } from "../../club/players";
import { rulesOf } from "../../drafts/rules";
import { startGame } from "../../games/actions";
import { namesOf } from "../../games/scoresheet";
import type { Game } from "../../games/types";
import { newId } from "../../ids";
import { upTo } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { RulesForm } from "../settings/RulesForm";
import { Cell, useCell } from "../shell/cell";
import { rememberGameRules, rulesForNewGame } from "../shell/houseRules";
import { say } from "../shell/messages";
import { setTrail, trailBefore } from "../shell/router";
import { settings } from "../shell/settings";
import { library, persist, useQuery } from "../shell/store";
import { language, t } from "../text";
import { named } from "./NameFields";
import { Seating } from "./Seating";

/** Players are offered from so many of the last games, and no more than fit on a screen or two. */
const RECENT_GAMES = 60;
const MOST_OFFERED = 48;

const isPlaceholder = (name: string) => upTo(3).some((player) => name === named("", player));

/** A seat that had no name is empty again. */
const namesAgain = (game: Game) =>
  namesOf(game)
    .map(speller(settings.value.merged))
    .map((name) => (isPlaceholder(name) ? "" : name));

function Form({ last, known, again }: { last?: Game; known: string[]; again: boolean }) {
  // Cells, since a tap on Start can follow a change before the form is drawn again.
  const [{ id, typed, rules }] = useState(() => ({
    id: newId(),
    typed: new Cell<Record<number, string>>({ ...(last && namesAgain(last)) }),
    rules: new Cell(last && again ? last.rules : rulesForNewGame()),
  }));
  const choice = useCell(rules);
  useCell(typed);
  const names = () =>
    upTo(rulesOf(rules.value).players - 1).map((player) => typed.value[player] ?? "");
  const start = async () => {
    // The standings tell players apart by name.
    if (new Set(names().map(named)).size < names().length) return say(t.club.sameName);
    persist();
    void rememberGameRules(rules.value);
    await library.update("games", id, () => startGame(names().map(named), rules.value));
    // Back from the new game does not lead to the one before it.
    const before = trailBefore("new").filter((address) => !address.startsWith("game/"));
    setTrail([...before, `game/${id}`]);
  };
  const dock = (
    <button class="primary large" onClick={start}>
      {t.game.start}
    </button>
  );
  return (
    <Screen title={t.home.newGame} parent="" dock={dock}>
      <Seating
        names={names}
        known={known}
        onNames={(seated) => typed.set(Object.assign({ ...typed.value }, seated))}
      />
      <RulesForm
        choice={choice}
        onPick={(picked) => rules.set(picked)}
        onEdit={async (change) => rules.set(change(rules.value))}
      />
    </Screen>
  );
}

/** It offers the players and rules of the game `after`, or else of the last one. */
export function NewGame({ after }: { after?: string }) {
  const answer = useQuery(async () => {
    const recent = await library.list("games", RECENT_GAMES);
    const last = after ? await library.get("games", after) : recent[0];
    const known = playersOf(recent, settings.value.merged).filter((name) => !isPlaceholder(name));
    return {
      last: last?.game,
      known: known.slice(0, MOST_OFFERED).sort(new Intl.Collator(language).compare),
    };
  });
  return answer && <Form {...answer.value} again={Boolean(after)} />;
}
