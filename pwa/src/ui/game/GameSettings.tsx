import { changeRules, endGame, rename, resumeGame } from "../../games/actions";
import { namesOf, scoresheetOf } from "../../games/scoresheet";
import type { GameRecord } from "../../games/types";
import type { StoredGame } from "../../storage/records";
import { Switch } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { RulesForm } from "../settings/RulesForm";
import { confirmThen } from "../shell/messages";
import { closePage, leave } from "../shell/router";
import { changeSettings, settings } from "../shell/settings";
import { library } from "../shell/store";
import { t } from "../text";
import { changeGame } from "./form";
import { named, NameFields } from "./NameFields";

export function GameSettings({ stored: { id, game } }: { stored: StoredGame }) {
  const { ending } = scoresheetOf(game);
  const finish = (change: (old: GameRecord) => GameRecord) => () =>
    changeGame(id, change).then(() => leave(`game/${id}`));
  const remove = () => {
    closePage(`game/${id}`);
    void library.update("games", id, () => null);
  };
  return (
    <Screen title={t.game.settings} parent={`game/${id}`}>
      <NameFields
        names={namesOf(game)}
        onName={(player, name) => changeGame(id, (old) => rename(old, player, named(name, player)))}
      />
      <div class="card">
        <Switch
          label={t.table.turnScores}
          on={settings.value.turnScores ?? false}
          onPick={(turnScores) => changeSettings({ turnScores })}
        />
      </div>
      <RulesForm
        players={game.players.length}
        choice={game.rules}
        onPick={(choice) => changeGame(id, (old) => changeRules(old, choice))}
        onEdit={(change) => changeGame(id, (old) => changeRules(old, change(old.game.rules)))}
      />
      {!ending && <button onClick={finish(endGame)}>{t.game.end}</button>}
      {ending && game.events.some(({ type }) => type === "end") && (
        <button onClick={finish(resumeGame)}>{t.game.resume}</button>
      )}
      <button class="destructive" onClick={() => confirmThen(t.game.askDelete, t.delete, remove)}>
        {t.game.deleteGame}
      </button>
    </Screen>
  );
}
