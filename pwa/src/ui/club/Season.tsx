/** The standings over an evening, a season, or any games that the player picks from those. */

import { useMemo, useState } from "preact/hooks";

import { between, countedGames, lastEvening } from "../../club/standings";
import { standingsCsv, standingsOver } from "../../club/standings";
import { namesOf } from "../../games/scoresheet";
import { SETTINGS_ID, type StoredGame } from "../../storage/records";
import { Chips, optionsOf, Switch } from "../parts/controls";
import { Link, Screen } from "../parts/Screen";
import { Cell, useCell } from "../shell/cell";
import { download } from "../shell/files";
import { settings } from "../shell/settings";
import { library, useQuery } from "../shell/store";
import { dateName, language, t } from "../text";
import { standingsPicture } from "./picture";
import { SeasonTables } from "./SeasonTables";

const PAGE = 20;

/** These outlive a visit to another screen. */
const period = new Cell<"evening" | "season">("evening");
const leftOut = new Cell<ReadonlySet<string>>(new Set());

function DateField({ end }: { end: "from" | "to" }) {
  const set = (day: string) =>
    library.update("settings", SETTINGS_ID, (old) => ({
      ...old,
      season: { ...old?.season, [end]: day },
    }));
  return (
    <label class="line">
      <span>{t.club.dates[end]}</span>
      <input
        type="date"
        defaultValue={settings.value.season?.[end]}
        onChange={({ currentTarget }) => set(currentTarget.value)}
      />
    </label>
  );
}

function GamePicker({ games }: { games: readonly StoredGame[] }) {
  const [limit, setLimit] = useState(PAGE);
  const out = leftOut.value;
  const count = (some: readonly StoredGame[], on: boolean) => {
    const next = new Set(leftOut.value);
    for (const { id } of some) next[on ? "delete" : "add"](id);
    leftOut.set(next);
  };
  return (
    <details class="card picker">
      <summary>
        {t.club.counted(games.filter(({ id }) => !out.has(id)).length, games.length)}
      </summary>
      <div class="row">
        <button onClick={() => count(games, true)}>{t.club.all}</button>
        <button onClick={() => count(games, false)}>{t.none}</button>
      </div>
      {games
        .slice(-limit)
        .reverse()
        .map((each) => (
          <Switch
            key={each.id}
            label={`${dateName(each.created)} · ${namesOf(each.game).join(", ")}`}
            on={!out.has(each.id)}
            onPick={(on) => count([each], on)}
          />
        ))}
      {games.length > limit && <button onClick={() => setLimit(limit + PAGE)}>{t.more}</button>}
    </details>
  );
}

function daysOf(games: readonly StoredGame[]): string {
  const format = new Intl.DateTimeFormat(language, { dateStyle: "medium" });
  return format.formatRange(games[0].created, games[games.length - 1].created);
}

export function Season() {
  const stored = useQuery(() => library.list("games"))?.value;
  const [span, out] = [useCell(period), useCell(leftOut)];
  const [wantedSize, setSize] = useState<3 | 4>(4);
  const { merged, season: dates } = settings.value;
  const finished = countedGames(stored ?? []);
  const inPeriod = span === "evening" ? lastEvening(finished) : between(finished, dates);
  const sized = (size: number) => inPeriod.filter(({ game }) => game.players.length === size);
  const sizes = ([4, 3] as const).filter((each) => sized(each).length > 0);
  const size = sizes.length === 1 ? sizes[0] : wantedSize;
  const games = sized(size).filter(({ id }) => !out.has(id));
  const season = useMemo(
    () => standingsOver(games, merged)[size],
    [stored, span, out, size, merged, dates],
  );
  if (!stored) return null;

  const others = stored.length - finished.length;
  const caption = () => `${daysOf(games)} · ${t.club.sizes(size)} · ${t.club.games(games.length)}`;
  const picture = async () =>
    download("standings", "png", "image/png", await standingsPicture(season, caption()));
  return (
    <Screen title={t.club.standings} parent="">
      <Chips
        quiet
        class="segments"
        label={t.club.period}
        options={optionsOf(["evening", "season"] as const, (each) => t.club.periods[each])}
        chosen={[span]}
        onPick={(each) => period.set(each)}
      />
      {span === "season" && (
        <div class="card">
          <DateField end="from" />
          <DateField end="to" />
        </div>
      )}
      {sizes.length > 1 && (
        <Chips
          quiet
          class="segments"
          label={t.game.players}
          options={optionsOf(sizes, t.club.sizes)}
          chosen={[size]}
          onPick={setSize}
        />
      )}
      {sizes.length > 0 && <GamePicker games={sized(size)} />}
      {season.players.length === 0 ? (
        <p class="card">{t.club.noGames}</p>
      ) : (
        <>
          <SeasonTables season={season} caption={caption()} />
          <div class="row">
            <button onClick={picture}>{t.club.picture}</button>
            <button onClick={() => download("standings", "csv", "text/csv", standingsCsv(season))}>
              {t.club.csv}
            </button>
          </div>
        </>
      )}
      {others > 0 && <p class="aside">{t.club.notCounted(others)}</p>}
      <div class="row">
        <Link to="gather" class="button">
          {t.club.gather}
        </Link>
        <Link to="players" class="button">
          {t.club.mergeTitle}
        </Link>
      </div>
    </Screen>
  );
}
