import { useState } from "preact/hooks";

import { haveMet, playersOf } from "../../club/players";
import { SETTINGS_ID, type Merged } from "../../storage/records";
import { optionsOf, Select } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { settings } from "../shell/settings";
import { library, useQuery } from "../shell/store";
import { language, t } from "../text";

const changeMerged = (change: (old: Merged) => Merged) =>
  library.update("settings", SETTINGS_ID, (old) => ({ ...old, merged: change(old?.merged ?? []) }));

/** Merges two spellings of one player, and takes that back. */
export function Players() {
  const games = useQuery(() => library.list("games"))?.value ?? [];
  const { merged = [] } = settings.value;
  const [from, setFrom] = useState<string | null>(null);
  const [to, setTo] = useState<string | null>(null);
  const names = playersOf(games, merged).sort(new Intl.Collator(language).compare);
  const pair = from !== null && to !== null && from !== to ? ([from, to] as const) : null;
  const met = pair !== null && haveMet(games, pair, merged);
  const without = (old: Merged, name: string) => old.filter(([spelling]) => spelling !== name);
  const merge = () => {
    void changeMerged((old) => [...without(old, from!), pair!]);
    setFrom(null);
    setTo(null);
  };
  const select = { class: "line", options: optionsOf(names), unset: "" };
  return (
    <Screen title={t.club.mergeTitle} parent="standings">
      <div class="card stack">
        <p class="aside">{t.club.mergeAbout}</p>
        <Select {...select} label={t.club.spelling} value={from} onPick={setFrom} />
        <Select {...select} label={t.club.countsAs} value={to} onPick={setTo} />
        <p class="loss" role="status">
          {met && t.club.haveMet}
        </p>
        <button class="primary" disabled={!pair || met} onClick={merge}>
          {t.club.merge}
        </button>
      </div>
      {merged.map(([spelling, name]) => (
        <div class="card line" key={spelling}>
          <span>
            <bdi>{spelling}</bdi> → <bdi>{name}</bdi>
          </span>
          <button
            aria-label={`${t.undo}: ${spelling}`}
            onClick={() => changeMerged((old) => without(old, spelling))}
          >
            {t.undo}
          </button>
        </div>
      ))}
    </Screen>
  );
}
