import { useState } from "preact/hooks";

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
import { setTrail, trailBefore } from "../shell/router";
import { library, persist, useQuery } from "../shell/store";
import { t } from "../text";
import { named, NameFields } from "./NameFields";

function Form({ last, again }: { last?: Game; again: boolean }) {
  // Cells, since a tap on Start can follow a change before the form is drawn again.
  const [{ id, typed, rules }] = useState(() => ({
    id: newId(),
    typed: new Cell<Record<number, string>>({ ...(last && namesOf(last)) }),
    rules: new Cell(last && again ? last.rules : rulesForNewGame()),
  }));
  const choice = useCell(rules);
  const names = () =>
    upTo(rulesOf(rules.value).players - 1).map((player) => typed.value[player] ?? "");
  const start = async () => {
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
      <NameFields
        names={names()}
        onName={(player, name) => typed.set({ ...typed.value, [player]: name })}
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
  const answer = useQuery(async () =>
    after ? library.get("games", after) : (await library.list("games", 1))[0],
  );
  return answer && <Form last={answer.value?.game} again={Boolean(after)} />;
}
