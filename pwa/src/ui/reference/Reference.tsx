/** What a player looks up. All of it is worked out by the engine, under the chosen rules. */

import { useState } from "preact/hooks";

import { rulesOf, type NamedRules } from "../../drafts/rules";
import { Chips, optionsOf } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { PresetSelect } from "../settings/PresetSelect";
import { defaultRules } from "../shell/houseRules";
import { leave } from "../shell/router";
import { t } from "../text";
import { Calculator } from "./Calculator";
import { LayoutGuide } from "./LayoutGuide";
import { ScoreTable } from "./ScoreTable";
import { YakuGuide } from "./YakuGuide";

const PAGES = { yaku: YakuGuide, scores: ScoreTable, calculator: Calculator, camera: LayoutGuide };
const NAMES = Object.keys(PAGES) as (keyof typeof PAGES)[];

/** The rules outlast a change of page, but are not the player's default. */
let lookedUp: NamedRules | undefined;

export function Reference({ page }: { page?: string }) {
  const [choice, setChoice] = useState(lookedUp ?? defaultRules);
  const name = NAMES.find((each) => each === page) ?? "yaku";
  const Page = PAGES[name];
  return (
    <Screen title={t.reference.title} parent="">
      <Chips
        quiet
        class="tabs"
        label={t.reference.title}
        options={optionsOf(NAMES, (each) => t.reference.pages[each])}
        chosen={[name]}
        onPick={(each) => leave(`reference/${each}`)}
      />
      {name !== "camera" && (
        <PresetSelect choice={choice} onPick={(picked) => setChoice((lookedUp = picked))} />
      )}
      <Page rules={rulesOf(choice)} />
    </Screen>
  );
}
