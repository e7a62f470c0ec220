import { expect, test } from "vitest";

import { kitaChoices, setFlag, setRiichi, tidy } from "../../src/drafts/conditions";
import { allTiles, fromHand, type Draft } from "../../src/drafts/draft";
import { closeIndicators, removeIndicator, withIndicator } from "../../src/drafts/indicators";
import { decodeShare, encodeShare } from "../../src/drafts/share";
import { canReplace, makeMeld, meldsAround, replaceTile, unmakeMeld } from "../../src/drafts/tiles";
import { judge } from "../../src/drafts/verdict";
import { FLAGS, PRESETS, resolveRules, SEATS, TILES, type Rules } from "../../src/scoring";

const HANDS = ["234456p23455678s", "111999p222s44466z", "1199m1199p1199s44z"];

function picker(seed: number) {
  let state = seed;
  return <T>(items: readonly T[]): T => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
}

function anyTap(draft: Draft, rules: Rules, pick: ReturnType<typeof picker>): Draft {
  const { id, tile } = pick(allTiles(draft));
  const which = pick(["dora", "ura"] as const);
  const set = (change: Partial<Draft>) => tidy({ ...draft, ...change }, rules);
  const twin = tile.replace(/^5(?=[mps])/, "0");
  const melds = meldsAround(draft, id, rules);
  return pick([
    () => set({ tsumo: pick([true, false]) }),
    () => set({ seat: pick(SEATS), round: pick(SEATS) }),
    () => set({ win: id }),
    () => set({ kita: pick(kitaChoices(draft, rules)) }),
    () => setRiichi(draft, pick(["none", "riichi", "double-riichi"] as const), rules),
    () => setFlag(draft, pick(FLAGS), true, rules),
    () => tidy(withIndicator(draft, which, pick([tile, ...TILES]), rules) ?? draft, rules),
    () => tidy(closeIndicators(draft, which, rules), rules),
    () => (pick([0, 0, 1]) ? tidy(removeIndicator(draft, which, 0), rules) : draft),
    () => (melds.length && pick([0, 0, 1]) ? makeMeld(draft, pick(melds), rules) : draft),
    () => unmakeMeld(draft, id, rules),
    () => (canReplace(draft, id, twin, rules) ? replaceTile(draft, id, twin, rules) : draft),
  ])();
}

test.each(PRESETS)("no taps make impossible conditions under %s, and links agree", (preset) => {
  const rules = resolveRules(preset);
  const pick = picker(1 + PRESETS.indexOf(preset));
  let scored = 0;
  for (const hand of HANDS) {
    let draft = fromHand({ hand });
    for (let tap = 0; tap < 300; tap++) {
      draft = anyTap(draft, rules, pick);
      const verdict = judge(draft, rules);
      if (verdict.is === "refused") expect(verdict.refusal.error).toBe("no-yaku");
      if (verdict.is !== "score") continue;
      scored++;
      const shared = decodeShare(encodeShare({ draft, rules: { preset, options: {} } }))!;
      expect(judge(shared.draft, rules)).toMatchObject({ score: verdict.score });
    }
  }
  expect(scored).toBeGreaterThan(100);
});
