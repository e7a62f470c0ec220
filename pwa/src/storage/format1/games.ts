/** Carries a game of format 1 into today's format, with the scores and results that it had. */

import { asGiven, fromHand, type Draft } from "../../drafts/draft";
import { BLANK_ENTRY, blankCall, ownPart, type Call, type Entry } from "../../drafts/entry";
import { overFirstPreset } from "../../drafts/firstPresets";
import { rulesOf } from "../../drafts/rules";
import { dealOfEntry, rescored, riichiOf } from "../../games/events";
import { eventPart } from "../../games/parts";
import { outcomesOf, withResult } from "../../games/scoresheet";
import type { Copy, DealEvent, Game, GameEvent, OpenEntry, Revision } from "../../games/types";
import { hashOf } from "../../ids";
import { same } from "../../same";
import { parseTiles, winMatters, type Hand, type Rules } from "../../scoring";
import { asObject } from "../../scoring/fields";
import { parseGame, seatOf, type Deal, type TableWin } from "../../table";

export type FirstDraft = Omit<Draft, "typing" | "enough"> & { readonly picking: string | null };

export interface FirstEntry extends Pick<
  Entry,
  "kind" | "riichi" | "from" | "tenpai" | "culprits"
> {
  readonly index: number | null;
  readonly wins: readonly (Omit<Call, "hand"> & { readonly draft: FirstDraft | null })[];
}

export function upgradeDraft({ picking, ...rest }: FirstDraft): Draft {
  const draft = asGiven({ ...rest, typing: picking === "tiles", enough: { dora: 0, ura: 0 } });
  const asking = picking === "dora" || picking === "ura";
  return asking ? { ...draft, enough: { ...draft.enough, [picking]: 0 } } : draft;
}

/** Format 1 kept indicators with each hand. The first that has any gives the deal's. */
function withCalls(entry: Entry, calls: readonly Call[]): Entry {
  const first = calls.find(({ hand }) => hand?.dora)?.hand ?? entry.indicators;
  const { ura, enough } = calls.find(({ hand }) => hand?.ura)?.hand ?? first;
  return {
    ...entry,
    calls: calls.map((call) => ({ ...call, hand: call.hand && ownPart(call.hand) })),
    indicators: { dora: first.dora, ura, enough: { ...first.enough, ura: enough.ura } },
  };
}

/** Where the winning tile did not matter, format 1 stored the first tile as if it had been given. */
function draftOf(hand: Hand, inRiichi: boolean, rules: Rules): Draft {
  const guessed = hand.win === parseTiles(hand.hand)[0] && !winMatters(hand, rules);
  const ura = inRiichi && rules.ura_dora ? hand.ura : undefined;
  return fromHand({ ...hand, ura, win: guessed ? null : hand.win });
}

function entryOf({ wins = [], draw, chombo = [], riichi = [] }: Deal, rules: Rules): Entry {
  const calls = wins.map(({ winner, hand, han, fu, yakuman, liable, liable_yakuman }): Call => {
    return {
      ...blankCall(winner),
      hand: hand ? draftOf(hand, riichi.includes(winner), rules) : null,
      value: hand ? null : { han, fu, yakuman },
      liable: liable ?? null,
      liableYakuman: liable_yakuman ?? 1,
    };
  });
  return withCalls(
    {
      ...BLANK_ENTRY,
      kind: wins.length > 0 ? "win" : (draw?.kind ?? "chombo"),
      from: wins.length > 0 ? (wins[0].from ?? "tsumo") : null,
      tenpai: draw?.tenpai ?? [],
      culprits: draw?.nagashi ?? chombo,
    },
    calls,
  );
}

const paidAlike = (a: TableWin, b?: TableWin): boolean =>
  (["han", "fu", "yakuman", "liable", "liable_yakuman"] as const).every((key) =>
    same(a[key], b?.[key]),
  );

/** A hand that format 1 scored otherwise than today, as after its winds moved, keeps its value. */
function withFormerValues(game: Game, deals: ReadonlyMap<GameEvent, Deal>): Game {
  const outcomes = outcomesOf(game);
  const keep = (event: DealEvent): DealEvent => {
    const { deal, position, rules } = outcomes.get(event)!;
    const calls = event.calls.map((call, at) => {
      const old = deals.get(event)!.wins![at];
      const now = deal.wins?.find(({ winner }) => winner === call.winner);
      if (!call.hand || !now || paidAlike(old, now)) return call;
      const { han, fu, yakuman } = old;
      const seat = seatOf(position, call.winner, rules.players);
      return { ...call, former: { han, fu, yakuman, seat, round: position.wind } };
    });
    return { ...event, calls };
  };
  return { ...game, events: game.events.map((old) => (old.type === "deal" ? keep(old) : old)) };
}

function upgradeEntry({ index, wins, riichi, ...rest }: FirstEntry, game: Game): OpenEntry[] {
  const calls = wins.map(({ draft, ...call }) => ({ ...call, hand: draft && upgradeDraft(draft) }));
  const entry = withCalls({ ...BLANK_ENTRY, ...rest }, calls);
  if (index === null) return [{ ...entry, deal: null, riichi: null }];
  const event = game.events.filter(({ type }) => type !== "riichi")[index] as DealEvent;
  // Format 1 stored an entry for a deal that was only looked at.
  const before = [rescored(event), riichiOf(game.events, event.id)];
  return same([dealOfEntry(entry, event.id), riichi], before)
    ? []
    : [{ ...entry, deal: event.id, riichi }];
}

/**
 * An event's id is a hash of all events up to it, and counts as a copy that made one change. So two
 * devices give a game the same ids, and one that has played on has seen all that the other has.
 * Of names and rules, those that were saved later hold. Throws `InputError`.
 */
export function upgradeGame(value: unknown, updated: number, entry?: FirstEntry | null): Copy {
  const source = asObject(value, "game");
  const old = parseGame({ ...source, rules: overFirstPreset(source.rules) });
  const events: GameEvent[] = [];
  const deals = new Map<GameEvent, Deal>();
  let id = "";
  const nextId = (content: unknown) => (id = hashOf(id + JSON.stringify(content)));
  const declare = (players: readonly number[] = []) =>
    players.forEach((player) => events.push({ id: nextId(player), type: "riichi", player }));
  for (const each of old.events) {
    if (each.type !== "deal") {
      events.push({ id: nextId("end"), type: "end" });
      continue;
    }
    declare(each.riichi);
    const event = dealOfEntry(entryOf(each, rulesOf(old.rules)), "");
    const named = { ...event, id: nextId(event) };
    events.push(named);
    deals.set(named, each);
  }
  declare(old.riichi);

  const players = old.players.map((name) => ({ name }));
  const game = withFormerValues({ players, rules: old.rules, events, result: null }, deals);
  const saved: Revision = ["format-1", Math.max(0, Math.round(updated))];
  const made = events.map((event): Revision => [event.id, 1]);
  return {
    game: withResult(game),
    entries: entry ? upgradeEntry(entry, game) : [],
    clock: Object.fromEntries([saved, ...made]),
    revisions: {
      players: saved,
      rules: saved,
      ...(id && { order: [id, 1] }),
      ...Object.fromEntries(made.map((revision) => [eventPart(revision[0]), revision])),
    },
  };
}
