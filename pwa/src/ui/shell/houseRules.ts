/** The list of named house rules, and which rules new hands and games get. */

import { differences, isHouse, sameRules, type NamedRules } from "../../drafts/rules";
import { hashOf, newId } from "../../ids";
import type { RuleChoice } from "../../scoring";
import { rulesName } from "../text";
import { changeSettings, houseRules, loadSettings, settings } from "./settings";
import { library } from "./store";

/** Their ids come from their names, so a player who chose them follows the club's later changes. */
const clubRules = (): NamedRules[] =>
  SITE.house_rules.map((each) => ({ ...(each as NamedRules), id: `site-${hashOf(each.name)}` }));

const saved = (choice?: NamedRules) => houseRules.value.find(({ id }) => id === choice?.id);
const listed = (choice?: NamedRules) =>
  saved(choice) ?? clubRules().find(({ id }) => id === choice?.id);

function siteRules(): NamedRules {
  const chosen = SITE.rules as RuleChoice | null;
  if (!chosen) return clubRules()[0] ?? { preset: "tenhou", options: {} };
  return clubRules().find((each) => sameRules(each, chosen)) ?? chosen;
}

/** The house rules that come with the site. */
export const offeredRules = (): NamedRules[] => [
  ...[siteRules()].filter((each) => !each.id && isHouse(each)),
  ...clubRules(),
];

export function defaultRules(): NamedRules {
  const { rules } = settings.value;
  return listed(rules) ?? rules ?? siteRules();
}

export function rulesForNewGame(): NamedRules {
  const { gameRules } = settings.value;
  return listed(gameRules) ?? gameRules ?? defaultRules();
}

export function rememberGameRules({ id, name, ...choice }: NamedRules): Promise<void> {
  return changeSettings({ gameRules: { ...differences(choice), id, name } });
}

function unusedName(wanted: string): string {
  const taken = [...houseRules.value, ...clubRules()].map(rulesName);
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  return name;
}

export async function saveHouseRules(choice: RuleChoice, wanted = ""): Promise<NamedRules> {
  const rules = differences(choice);
  const [id, name] = [newId(), unusedName(wanted.trim() || rulesName(rules))];
  await library.update("rules", id, () => ({ ...rules, name }));
  return { ...rules, id, name };
}

export const renameHouseRules = (id: string, name: string): Promise<void> =>
  library.update("rules", id, (old) => (old ? { ...old, name: name.trim() } : null));

/** Where they were in use for new hands or games, their preset takes over. */
export async function deleteHouseRules(id: string): Promise<void> {
  const without = (choice?: NamedRules) =>
    choice?.id === id ? { preset: choice.preset, options: {} } : choice;
  const { rules, gameRules } = settings.value;
  await changeSettings({ rules: without(rules), gameRules: without(gameRules) });
  await library.update("rules", id, () => null);
}

let lastChange: Promise<unknown> = Promise.resolve();

/** Such a change writes to the list and to the settings, so the next must wait for both. */
function inTurn(change: () => Promise<NamedRules>): Promise<void> {
  const done = lastChange
    .then(loadSettings)
    .then(change)
    .then((rules) => changeSettings({ rules, gameRules: undefined }));
  lastChange = done.catch(() => undefined);
  return done;
}

export const pickDefaultRules = (choice: NamedRules): Promise<void> => inTurn(async () => choice);

/** The change goes into the list, so that picking other rules later loses nothing. */
export const editDefaultRules = (change: (old: RuleChoice) => RuleChoice): Promise<void> =>
  inTurn(async () => {
    const old = saved(defaultRules());
    if (!old) return saveHouseRules(change(defaultRules()));
    await library.update("rules", old.id!, (stored) =>
      stored ? { ...stored, ...change(stored) } : null,
    );
    await loadSettings();
    return saved(old) ?? old;
  });
