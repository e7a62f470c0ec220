/** Reads hands and outcomes from untrusted JSON. Only known keys are kept. */

import { inputError } from "./errors";
import { asBoolean, asChoice, asInteger, asList, asObject, asText } from "./fields";
import { FLAGS, MAX_COUNTERS, MELD_KINDS, SEATS } from "./hand";
import { formatTiles, parseTiles } from "./tiles";
import type { Draw, Hand, Outcome, Rules, Win } from "./types";

const MAX_NOTATION = 200;
const MAX_MELDS = 20;
const MAX_HAN = 200;
const MAX_YAKUMAN = 10;
const FU_VALUES = [25, ...Array.from({ length: 16 }, (_, step) => 20 + 10 * step)];

/** Checks the form only: whether the hand is possible is for `scoreHand` to say. */
export function parseHand(value: unknown): Required<Hand> {
  const source = asObject(value, "hand");
  const counter = (key: string) => asInteger(source[key] ?? 0, key, 0, MAX_COUNTERS);
  const [win = null, second] = parseTiles(asText(source.win ?? "", "win", 3));
  if (second) throw inputError("invalid", "win");
  return {
    hand: asNotation(source.hand, "hand"),
    win,
    melds: asList(source.melds ?? [], "melds", MAX_MELDS).map((each) => {
      const { kind, tiles } = asObject(each, "melds");
      return { kind: asChoice(kind, "kind", MELD_KINDS), tiles: asNotation(tiles, "tiles") };
    }),
    tsumo: asBoolean(source.tsumo ?? false, "tsumo"),
    seat: asChoice(source.seat ?? "S", "seat", SEATS),
    round: asChoice(source.round ?? "E", "round", SEATS),
    dora: asNotation(source.dora ?? "", "dora"),
    ura: asNotation(source.ura ?? "", "ura"),
    flags: asList(source.flags ?? [], "flags", FLAGS.length).map((f) =>
      asChoice(f, "flags", FLAGS),
    ),
    honba: counter("honba"),
    sticks: counter("sticks"),
    kita: counter("kita"),
  };
}

function asNotation(value: unknown, field: string): string {
  const text = asText(value, field, MAX_NOTATION);
  const tiles = parseTiles(text);
  return text.includes("r") ? formatTiles(tiles) : text;
}

/** Throws `InputError` for an outcome that cannot happen under the rules. */
export function parseOutcome(value: unknown, rules: Rules): Required<Outcome> {
  const source = asObject(value, "deal");
  const riichi = parsePlayers(source.riichi, "riichi", rules);
  const wins = asList(source.wins ?? [], "wins", 3).map((win) => parseWin(win, rules));
  const draw = source.draw == null ? null : parseDraw(source.draw, rules);
  const chombo = parsePlayers(source.chombo, "chombo", rules);
  if ([wins.length, draw, chombo.length].filter(Boolean).length !== 1) {
    throw inputError("one-outcome", "deal");
  }
  const winners = wins.map((win) => win.winner);
  parsePlayers(winners, "wins", rules);
  if (wins.length > 1 && wins.some(({ from }) => from === null || from !== wins[0].from)) {
    throw inputError("one-discard", "wins");
  }
  return { riichi, wins, draw, chombo };
}

export function parsePlayers(value: unknown, field: string, rules: Rules): number[] {
  const players = asList(value ?? [], field, rules.players).map((p) => asPlayer(p, field, rules));
  if (new Set(players).size < players.length) throw inputError("player-twice", field);
  return players;
}

const asPlayer = (value: unknown, field: string, rules: Rules): number =>
  asInteger(value, field, 0, rules.players - 1);

function parseWin(value: unknown, rules: Rules): Win {
  const source = asObject(value, "wins");
  const winner = asPlayer(source.winner, "winner", rules);
  const another = (field: string): number | null => {
    if (source[field] === winner) throw inputError("winner-pays", field);
    return source[field] == null ? null : asPlayer(source[field], field, rules);
  };
  const yakuman = asInteger(source.yakuman ?? 0, "yakuman", 0, MAX_YAKUMAN);
  const han = yakuman ? 0 : asInteger(source.han, "han", 1, MAX_HAN);
  const fu = yakuman ? 0 : asChoice(source.fu ?? 0, "fu", han < 5 ? FU_VALUES : [0, ...FU_VALUES]);
  const win = { winner, from: another("from"), han, fu, yakuman };
  const liable = another("liable");
  if (liable === null) return win;
  if (yakuman === 0) throw inputError("liable-without-yakuman", "liable");
  const covered = asInteger(source.liable_yakuman || 1, "liable_yakuman", 1, yakuman);
  return { ...win, liable, liable_yakuman: covered };
}

function parseDraw(value: unknown, rules: Rules): Draw {
  const source = asObject(value, "draw");
  const kind = asChoice(source.kind, "draw", ["exhaustive", "abortive", "nagashi"] as const);
  const option = kind === "abortive" ? "abortive_draws" : "nagashi_mangan";
  if (kind !== "exhaustive" && !rules[option]) throw inputError("not-in-rules", option);
  const nagashi = parsePlayers(source.nagashi, "nagashi", rules);
  if (nagashi.length > 0 !== (kind === "nagashi")) throw inputError("nagashi-player", "nagashi");
  return { kind, tenpai: parsePlayers(source.tenpai, "tenpai", rules), nagashi };
}
