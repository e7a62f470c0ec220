/**
 * Plays seeded evenings on two devices, with random entries, corrections, undo, redo, changes of
 * rules and imports. It checks the history and the merging itself, and after each step prints the
 * stored game with the app's scores, which tests/test_evenings.py holds against the reference.
 */

import "fake-indexeddb/auto";

import assert from "node:assert/strict";

import { setRiichi } from "../../src/drafts/conditions";
import { fromHand } from "../../src/drafts/draft";
import { changeCall, toggled, withHand, withKind, withValue } from "../../src/drafts/entry";
import { sourcesOf, toggleWinner, withSource, withWinners } from "../../src/drafts/entry";
import type { Entry } from "../../src/drafts/entry";
import { closeIndicators, lacksIndicators, withIndicator } from "../../src/drafts/indicators";
import { handAtTable, kindsUnder, winnersOf, type Table } from "../../src/drafts/outcome";
import { withOption } from "../../src/drafts/rules";
import { changeEntry, changeRules, deleteDeal, endGame, rename } from "../../src/games/actions";
import { resumeGame, toggleRiichi } from "../../src/games/actions";
import { redo, undo } from "../../src/games/history";
import type { Game, GameRecord } from "../../src/games/types";
import { same } from "../../src/same";
import { parseTiles, possibleFu, PRESETS, resolveRules } from "../../src/scoring";
import type { Hand, Rules } from "../../src/scoring";
import { exportBackup, parseBackup } from "../../src/storage/backup";
import { importBackup } from "../../src/storage/import";
import { Library } from "../../src/storage/library";
import { enter, sheet, start } from "./helpers";

const STEPS = 160;
const pon = (tiles: string) => ({ kind: "pon", tiles }) as const;
/** Most are worth more or less, or nothing, as the winds and the rules change. */
const HANDS: Hand[] = [
  { hand: "234456p23455678s", win: "2p" },
  { hand: "234406p23499s222z", win: "2p" },
  { hand: "234456p23499s", melds: [pon("111z")], win: "2p" },
  { hand: "234456p234678s33z", win: "2s" },
  { hand: "234456p23466s", melds: [pon("888s")], win: "2p" },
  { hand: "234p99s", melds: ["555z", "666z", "777z"].map(pon), win: "2p" },
];
const INDICATORS = parseTiles("179p17s");
const OPTIONS: Partial<Record<keyof Rules, unknown[]>> = {
  liability: ["none", "whole", "yakuman"],
  multiple_ron: ["first", "double", "all"],
  open_tanyao: [true, false],
  ura_dora: [true, false],
  abortive_draws: [true, false],
  start_points: [25000, 30000, 40000],
  dealer_repeats: ["tenpai", "win"],
  length: ["east", "south"],
};

let seed = 1;
const below = (n: number) => (seed = (seed * 48271) % 2147483647) % n;
const pick = <T>(items: readonly T[]): T => items[below(items.length)];

function giveHand(entry: Entry, winner: number, table: Table): Entry {
  const { rules } = table;
  const given = withHand(entry, winner, fromHand({ ...pick(HANDS), kita: 0 }));
  let draft = handAtTable(given, winner, table);
  if (!draft.riichiGiven) draft = setRiichi(draft, pick(["none", "none", "riichi"]), rules);
  for (const which of ["dora", "ura"] as const) {
    for (let more = below(4) === 0; more || lacksIndicators(draft, which, rules); more = false) {
      const added = withIndicator(draft, which, pick(INDICATORS), rules);
      draft = added ?? closeIndicators(draft, which, rules);
    }
  }
  return withHand(given, winner, draft);
}

function giveValue(entry: Entry, winner: number): Entry {
  const han = pick([1, 1, 2, 2, 3, 4, 5, 8, 0]);
  const fu = han && han < 5 ? pick(possibleFu(han, entry.from === "tsumo")) : 0;
  const tapped = changeCall(entry, winner, (call) => ({ ...call, hand: null }));
  return withValue(tapped, winner, { han, fu, yakuman: han ? 0 : 1 });
}

function anyEntry(old: Entry, table: Table): Entry {
  const { players } = table.rules;
  const kind = below(3) ? "win" : pick(kindsUnder(table.rules));
  let entry = withKind(old, kind);
  if (below(4) === 0) entry = { ...entry, riichi: toggled(entry.riichi, below(players)) };
  if (kind === "chombo" || kind === "nagashi") entry = { ...entry, culprits: [below(players)] };
  if (kind !== "win") return { ...entry, tenpai: toggled(entry.tenpai, below(players)) };
  entry = withWinners({ ...entry, from: null }, [below(players)]);
  while (below(3) === 0) entry = toggleWinner(entry, below(players), players);
  entry = withSource(entry, pick(sourcesOf(entry, players)));
  for (const winner of winnersOf(entry, table.rules).paid) {
    const liable = below(2) ? null : (winner + 1 + below(players - 1)) % players;
    entry = changeCall(entry, winner, (call) => ({ ...call, liable }));
    entry = below(2) ? giveHand(entry, winner, table) : giveValue(entry, winner);
  }
  return entry;
}

function anyAction(record: GameRecord): GameRecord {
  const { deals, unresolved, rules } = sheet(record);
  const past = deals.length > 0 ? pick(unresolved.length ? unresolved : deals).event.id : null;
  const option = pick(Object.keys(OPTIONS) as (keyof Rules)[]);
  const preset = pick(PRESETS.filter((each) => resolveRules(each).players === rules.players));
  const entered = (deal: string | null) =>
    enter(changeEntry(record, deal, anyEntry), (e) => e, deal);
  return pick([
    ...Array(7).fill(() => entered(null)),
    ...Array(unresolved.length ? 6 : 2).fill(() => entered(past)),
    () => changeEntry(record, pick([past, null]), anyEntry),
    () => toggleRiichi(record, below(rules.players)),
    () => (past ? deleteDeal(record, past) : record),
    () => rename(record, below(rules.players), pick(["Aki", "Ben", "山田"])),
    () => changeRules(record, withOption(record.game.rules, option, pick(OPTIONS[option]!))),
    () => (below(3) ? record : changeRules(record, { preset, options: {} })),
    () => (below(4) ? resumeGame(record) : endGame(record)),
  ])();
}

/** A turn may take several steps, as when a deal is entered together with two riichi. */
interface Turn {
  readonly game: Game;
  readonly steps: number;
}

class Device {
  readonly library = new Library(`device ${seed} ${below(1e9)}`);
  /** Each game before each turn that can be undone, and after each that can be redone. */
  private readonly past = new Map<string, Record<"undo" | "redo", Turn[]>>();

  private historyOf(id: string) {
    if (!this.past.has(id)) this.past.set(id, { undo: [], redo: [] });
    return this.past.get(id)!;
  }

  private note(id: string, before: GameRecord, after: GameRecord): void {
    const steps = after.undo.length - before.undo.length;
    if (steps === 0 && same(before.game, after.game)) return;
    const history = this.historyOf(id);
    // Typing on in one name is one step.
    if (steps > 0) history.undo.push({ game: before.game, steps });
    else assert.equal(after.undo.at(-1)!.action.type, "rename");
    history.redo = [];
  }

  async step(id: string): Promise<void> {
    const history = this.historyOf(id);
    const way = pick(["undo", "undo", "redo", "redo", ...Array(12).fill(null)]) as
      "undo" | "redo" | null;
    await this.library.update("games", id, (old) => {
      if (!way) {
        const next = anyAction(old!);
        this.note(id, old!, next);
        return next;
      }
      const { game, steps } = history[way].pop() ?? { game: old!.game, steps: 0 };
      assert.equal(old![way].length > 0, steps > 0);
      const next = Array.from({ length: steps }).reduce<GameRecord>({ undo, redo }[way], old!);
      assert(same(next.game, game), `${way} did not restore the game`);
      if (steps > 0) history[way === "undo" ? "redo" : "undo"].push({ game: old!.game, steps });
      return next;
    });
    report((await this.library.get("games", id))!, way ?? "action");
  }

  async importFrom(other: Device): Promise<void> {
    const before = new Map((await this.library.list("games")).map((game) => [game.id, game]));
    await importBackup(this.library, parseBackup(await exportBackup(other.library)));
    for (const game of await this.library.list("games")) {
      if (before.has(game.id)) this.note(game.id, before.get(game.id)!, game);
      report(game, "import");
    }
  }

  async formsOf(id: string): Promise<Game[]> {
    const all = await this.library.list("games");
    return all.filter((each) => (each.origin ?? each.id) === id).map(({ game }) => game);
  }
}

function report(record: GameRecord, step: string): void {
  const { deals, ending, standings } = sheet(record);
  const lines = deals.map(({ scores, obstacle }) => (obstacle ? null : scores));
  console.log(JSON.stringify({ step, game: record.game, lines, ending, standings }));
}

/** Each device keeps a game of its own. A third is handed back and forth, and both edit a fourth. */
async function evening(): Promise<void> {
  const devices = [new Device(), new Device()];
  const exchange = async () => {
    await devices[1].importFrom(devices[0]);
    await devices[0].importFrom(devices[1]);
  };
  for (const [id, owner] of Object.entries({ first: 0, second: 1, handed: 0, both: 0 })) {
    await devices[owner].library.update("games", id, () =>
      start(pick(PRESETS), { length: "east" }),
    );
  }
  await exchange();
  let holder = 0;
  for (let step = 0; step < STEPS; step++) {
    const [at, other] = pick([
      [0, 1],
      [1, 0],
    ]);
    if (below(12) === 0) {
      await devices[at].importFrom(devices[other]);
      holder = at;
    } else {
      await devices[at].step(
        pick([["first", "second"][at], "both", ...(holder === at ? ["handed"] : [])]),
      );
    }
  }
  await exchange();
  for (const id of ["first", "second", "handed", "both"]) {
    const [here, there] = await Promise.all(devices.map((device) => device.formsOf(id)));
    assert(here.length <= (id === "both" ? 2 : 1), `${here.length} forms of the game "${id}"`);
    assert(
      here.length === there.length && here.every((game) => there.some((each) => same(each, game))),
    );
  }
  for (const { library } of devices) library.close();
}

for (let count = 1; count <= Number(process.argv[2]); count++) {
  seed = 7919 * count;
  await evening();
}
