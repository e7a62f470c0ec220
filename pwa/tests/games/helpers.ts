import { setRiichi } from "../../src/drafts/conditions";
import { fromHand, type Draft } from "../../src/drafts/draft";
import { withHand, withSource, withValue, withWinners } from "../../src/drafts/entry";
import type { Entry, Source } from "../../src/drafts/entry";
import { changeEntry, recordEntry, startGame } from "../../src/games/actions";
import { scoresheetOf } from "../../src/games/scoresheet";
import type { GameRecord } from "../../src/games/types";
import { resolveRules, type Hand, type Preset, type Rules } from "../../src/scoring";

export const NAMES = ["A", "B", "C", "D"];
export const TENHOU = { preset: "tenhou", options: {} } as const;

export const start = (preset: Preset = "tenhou", options: Partial<Rules> = {}) =>
  startGame(NAMES.slice(0, resolveRules(preset).players), { preset, options });

type Edit = (entry: Entry) => Entry;

/** Records the deal in play, or corrects the one with this id. */
export const enter = (game: GameRecord, edit: Edit, deal: string | null = null): GameRecord =>
  recordEntry(changeEntry(game, deal, edit), deal);

export const won = (winners: number[], from: Source) => (entry: Entry) =>
  withSource(withWinners(entry, winners), from);

export const ron =
  (winner: number, from: number, han: number, yakuman = 0): Edit =>
  (entry) =>
    withValue(won([winner], from)(entry), winner, { han, fu: 30, yakuman });

export const noRiichi = (hand: Hand): Draft =>
  setRiichi(fromHand(hand), "none", resolveRules("tenhou"));

export const byTiles =
  (winner: number, from: Source, draft: Draft): Edit =>
  (entry) =>
    withHand(won([winner], from)(entry), winner, draft);

export const play = (game: GameRecord, ...edits: Edit[]) =>
  edits.reduce((old, edit) => enter(old, edit), game);

export const sheet = ({ game }: GameRecord) => scoresheetOf(game);
export const dealId = (game: GameRecord, at: number) => sheet(game).deals[at].event.id;
