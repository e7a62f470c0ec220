/** Reads a copy of a game from untrusted JSON, and writes one. Only known keys are kept. */

import type { Call, Report } from "../drafts/entry";
import { overFirstPreset } from "../drafts/firstPresets";
import { packDraft, parseEnough, parseGiven, unpackDraft } from "../drafts/pack";
import { parseNamedRules, rulesOf } from "../drafts/rules";
import { asId } from "../ids";
import { inputError, parseTiles, SEATS, type Rules, type Value } from "../scoring";
import { asChoice, asInteger, asList, asObject, asText, type Fields } from "../scoring/fields";
import { parsePlayers } from "../scoring/parse";
import { MAX_NAME, parseEvent, type Ending, type Standing } from "../table";
import { MAX_EVENTS } from "../table/parse";
import type { Copy, Game, GameEvent, OpenEntry, Result } from "./types";

/** Links hold a kind by its place here. */
export const KINDS = ["win", "exhaustive", "abortive", "nagashi", "chombo"] as const;
const ENDINGS: readonly Ending[] = [
  "last-round",
  "bust",
  "dealer-stop",
  "time",
  "stopped",
  "final-scores",
];
/** A deal, and a riichi by each player. */
const EVENTS_A_DEAL = 5;
const MOST_INDICATORS = 100;
const MOST = { han: 200, fu: 170, yakuman: 10 };

const orNull = <T>(value: unknown, parse: (value: unknown) => T): T | null =>
  value == null ? null : parse(value);

function check(holds: boolean, field: string): void {
  if (!holds) throw inputError("invalid", field);
}

const asCount = (value: unknown, field = "clock") =>
  asInteger(value, field, 0, Number.MAX_SAFE_INTEGER);
const asPlayer = (value: unknown, { players }: Rules) => asInteger(value, "player", 0, players - 1);

function parseValue(value: unknown): Value {
  const count = (key: keyof Value) => asInteger(asObject(value, "value")[key], key, 0, MOST[key]);
  const [han, fu, yakuman] = [count("han"), count("fu"), count("yakuman")];
  check(han + yakuman > 0 && (fu === 25 || fu % 10 === 0), "value");
  return { han, fu, yakuman };
}

function parseCalls<H>(list: unknown, rules: Rules, parseHand: (hand: unknown) => H): Call<H>[] {
  const calls = asList(list, "calls", rules.players).map((each): Call<H> => {
    const { winner, hand, value, liable, liableYakuman, former } = asObject(each, "calls");
    const wind = (key: string) => asChoice((former as Fields)[key], key, SEATS);
    check(liable !== winner, "liable");
    return {
      winner: asPlayer(winner, rules),
      hand: orNull(hand, parseHand),
      value: orNull(value, parseValue),
      liable: orNull(liable, (player) => asPlayer(player, rules)),
      liableYakuman: asInteger(liableYakuman, "liableYakuman", 1, MOST.yakuman),
      ...(former != null && {
        former: { ...parseValue(former), seat: wind("seat"), round: wind("round") },
      }),
    };
  });
  check(new Set(calls.map(({ winner }) => winner)).size === calls.length, "calls");
  return calls;
}

function parseReport<H>(source: Fields, rules: Rules, parseHand: (hand: unknown) => H): Report<H> {
  const { dora, ura, enough } = asObject(source.indicators, "indicators");
  const tiles = (list: unknown) =>
    asList(list, "tiles", MOST_INDICATORS).flatMap((tile) => parseTiles(asText(tile, "tiles", 2)));
  const calls = parseCalls(source.calls, rules, parseHand);
  const from = orNull(source.from, (each) => (each === "tsumo" ? each : asPlayer(each, rules)));
  check(from === "tsumo" ? calls.length < 2 : !calls.some(({ winner }) => winner === from), "from");
  return {
    kind: asChoice(source.kind, "kind", KINDS),
    calls,
    from,
    indicators: { dora: orNull(dora, tiles), ura: orNull(ura, tiles), enough: parseEnough(enough) },
    tenpai: parsePlayers(source.tenpai, "tenpai", rules),
    culprits: parsePlayers(source.culprits, "culprits", rules),
  };
}

function parseEvents(list: unknown, rules: Rules): GameEvent[] {
  const inRiichi = new Set<number>();
  const events = asList(list, "events", EVENTS_A_DEAL * MAX_EVENTS).map((each): GameEvent => {
    const source = asObject(each, "events");
    const id = asId(source.id);
    const { type } = source;
    if (type !== "deal" && type !== "riichi")
      return { id, ...parseEvent(source, rules) } as GameEvent;
    if (type === "riichi") {
      const player = asPlayer(source.player, rules);
      check(inRiichi.size < inRiichi.add(player).size, "riichi");
      return { id, type, player };
    }
    inRiichi.clear();
    const report = parseReport(source, rules, parseGiven);
    check(report.culprits.length > 0 === ["nagashi", "chombo"].includes(report.kind), "culprits");
    return { id, type, ...report };
  });
  const scored = events.filter(({ type }) => type === "deal" || type === "final-scores");
  check(scored.length < 2 || scored.every(({ type }) => type === "deal"), "events");
  check(new Set(events.map(({ id }) => id)).size === events.length, "id");
  return events;
}

function parseResult(value: unknown, { players }: Rules): Result {
  const source = asObject(value, "result");
  const standings = asList(source.standings, "standings", players).map((each) => {
    const standing = asObject(each, "standings");
    const { place, score, uma, penalty, result, ...more } = standing;
    const numbers = [place, score, uma, penalty, result, ...Object.values(more)];
    check(numbers.every(Number.isFinite), "standings");
    return standing as unknown as Standing;
  });
  check(standings.length === players, "standings");
  return { ending: asChoice(source.ending, "ending", ENDINGS), standings };
}

function parseGame(value: unknown): Game {
  const source = asObject(value, "game");
  const choice = { ...parseNamedRules(source.rules), ...overFirstPreset(source.rules) };
  const rules = rulesOf(choice);
  const players = asList(source.players, "players", rules.players).map((player) => ({
    name: asText(asObject(player, "players").name, "name", MAX_NAME),
  }));
  check(players.length === rules.players, "players");
  const result = orNull(source.result, (each) => parseResult(each, rules));
  const timer = source.timer != null && { timer: asCount(source.timer, "timer") };
  return { players, rules: choice, events: parseEvents(source.events, rules), result, ...timer };
}

function parseEntry(value: unknown, rules: Rules): OpenEntry {
  const source = asObject(value, "entries");
  const deal = orNull(source.deal, asId);
  return {
    ...parseReport(source, rules, unpackDraft),
    deal,
    riichi: deal === null ? null : parsePlayers(source.riichi, "riichi", rules),
    parked: parseCalls(source.parked, rules, unpackDraft),
  };
}

function parseMap<T>(value: unknown, parse: (each: unknown) => T): Record<string, T> {
  const pairs = Object.entries(asObject(value, "clock"));
  return Object.fromEntries(pairs.map(([key, each]) => [key, parse(each)]));
}

/** Throws `InputError`. */
export function parseCopy(source: Fields): Copy {
  const game = parseGame(source.game);
  const entries = asList(source.entries, "entries", MAX_EVENTS);
  return {
    game,
    entries: entries.map((entry) => parseEntry(entry, rulesOf(game.rules))),
    clock: parseMap(source.clock, asCount),
    revisions: parseMap(source.revisions, (each) => {
      const [copy, number] = asList(each, "revisions", 2);
      return [asId(copy), asCount(number)] as const;
    }),
    ...(source.origin != null && { origin: asId(source.origin) }),
  };
}

export function packCopy({ game, entries, clock, revisions, origin }: Copy): Fields {
  const pack = (call: Call) => ({ ...call, hand: call.hand && packDraft(call.hand) });
  const packed = entries.map((entry) => ({
    ...entry,
    calls: entry.calls.map(pack),
    parked: entry.parked.map(pack),
  }));
  return { game, entries: packed, clock, revisions, origin };
}
