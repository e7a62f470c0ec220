/** Plays a game's events from the start. */

import { resolveRules, settle, type Rules } from "../scoring";
import { FIRST_POSITION, endingAfter, isBust, nextPosition } from "./flow";
import { extrasOf, standingsOf } from "./results";
import type { Ending, Game, GameState, PlayedDeal } from "./types";

export const rulesOf = (game: Game): Rules => resolveRules(game.rules.preset, game.rules.options);

export function gameState(game: Game): GameState {
  const rules = rulesOf(game);
  const deals: PlayedDeal[] = [];
  let scores = game.players.map(() => rules.start_points);
  let position = FIRST_POSITION;
  let ending: Ending | null = null;
  let mayStop = false;
  let dealsLeft: number | null = null;
  let surplus = 0;
  for (const [index, event] of game.events.entries()) {
    if (event.type === "adjustment") {
      scores = scores.map((score, player) => score + (event.points?.[player] ?? 0));
      if (isBust(scores, rules)) ending ??= "bust";
    } else if (ending) {
      surplus++;
    } else if (event.type === "end") {
      ending = mayStop ? "dealer-stop" : "stopped";
    } else if (event.type === "time") {
      dealsLeft = event.more + 1;
    } else if (event.type === "final-scores") {
      scores = scores.map((score, player) => score + event.scores[player] - rules.start_points);
      position = { ...position, sticks: event.sticks ?? 0 };
      ending = "final-scores";
    } else {
      const settled = settle(event, position, rules);
      const { changes, winners } = settled;
      scores = scores.map((score, player) => score + changes[player]);
      deals.push({ index, deal: event, before: position, changes, scores, winners });
      const after = endingAfter(position, event, settled, scores, rules);
      mayStop = after === "dealer-chooses";
      if (after !== "dealer-chooses") ending = after;
      // A deal that a chombo voids is not one of those left to play.
      if (dealsLeft && !event.chombo?.length && --dealsLeft === 0) ending ??= "time";
      position = ending
        ? { ...position, sticks: settled.sticks }
        : nextPosition(position, event, settled, rules);
    }
  }
  const extras = extrasOf(game.events, deals, rules);
  const standings = standingsOf(scores, position.sticks, extras, rules);
  const dealerMayStop = mayStop && !ending;
  return {
    rules,
    deals,
    position,
    scores,
    ending,
    dealerMayStop,
    dealsLeft,
    extras,
    standings,
    surplus,
  };
}
