/** Carries the records of format 1 into today's format. Format 1 is never written again. */

import type { IDBPTransaction } from "idb";

import { overFirstPreset } from "../../drafts/firstPresets";
import { isHouse } from "../../drafts/rules";
import { adopt } from "../../games/history";
import { hashOf } from "../../ids";
import { FORMAT, type Settings, type StoredRules } from "../records";
import { upgradeDraft, upgradeGame } from "./games";

/** Format 1 had room for one set of house rules, in the settings. They become the list's first. */
export function upgradeSettings<T extends Settings>(settings: T): [T, StoredRules[]] {
  const { rules } = settings;
  if (!rules || !isHouse(rules)) return [settings, []];
  const named = { ...rules, id: hashOf(JSON.stringify(rules)), name: "" };
  return [{ ...settings, rules: named }, [{ ...named, version: FORMAT, created: 0, updated: 0 }]];
}

/** It runs inside the upgrade of the schema, so it changes all records or none. */
export async function upgradeDatabase(
  upgrading: IDBPTransaction<unknown, string[], "versionchange">,
): Promise<void> {
  const put = (shelf: string, record: object) =>
    upgrading.objectStore(shelf).put({ ...record, version: FORMAT });
  const all = (shelf: string) => upgrading.objectStore(shelf).getAll();
  const upgradeAll = async () => {
    for (const { game, entry, ...stamp } of await all("games")) {
      await put("games", { ...stamp, ...adopt(upgradeGame(game, stamp.updated, entry)) });
    }
    for (const { draft, rules, ...stamp } of await all("hands")) {
      await put("hands", { ...stamp, draft: upgradeDraft(draft), rules: overFirstPreset(rules) });
    }
    for (const [settings, houseRules] of (await all("settings")).map(upgradeSettings)) {
      await put("settings", settings);
      for (const rules of houseRules) await put("rules", rules);
    }
    // Scans are large, so they are read one at a time.
    for await (const { value } of upgrading.objectStore("scans")) await put("scans", value);
  };
  const undoOnError = () => upgrading.error ?? upgrading.abort();
  // The request to open reports the failure.
  await Promise.allSettled([upgradeAll().catch(undoOnError), upgrading.done]);
}
