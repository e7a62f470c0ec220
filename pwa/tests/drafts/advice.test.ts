import { expect, test } from "vitest";

import { fromHand, fromReading, names, toHand } from "../../src/drafts/draft";
import { nearYaku } from "../../src/drafts/nearYaku";
import { suspectsOf } from "../../src/drafts/suspects";
import { changeKind, completions, otherKinds, winOn } from "../../src/drafts/tiles";
import type { Hand } from "../../src/scoring";
import { reading, readTile, TENHOU } from "./helpers";

const near = (hand: Hand) =>
  nearYaku(fromHand({ tsumo: false, seat: "S", round: "E", ...hand }), TENHOU).map((each) =>
    Object.values(each).join(" "),
  );

test("a closed hand without a yaku lacked riichi, a tsumo or another seat", () => {
  expect(near({ hand: "123m456p789s99s333z", win: "2m" })).toEqual([
    "riichi riichi",
    "tsumo menzen-tsumo",
    "seat W seat-wind",
    "round W round-wind",
  ]);
});

test("an open hand without a yaku won on the wrong side, or should have stayed closed", () => {
  const melds = [{ kind: "chi", tiles: "678s" }] as const;
  expect(near({ hand: "123m456p22345s", win: "1m", melds })).toEqual([
    "wait 4m 1m tanyao",
    "closed riichi,pinfu",
  ]);
});

const suspects = (...given: Parameters<typeof suspectsOf>) =>
  suspectsOf(...given).map(({ tile, instead }) => `${tile.tile}>${instead}`);

test("of the changes that make a win, the reader's own second guess comes first", () => {
  const seen = reading("123m456p789s11z457s");
  expect(suspects(fromReading(seen, TENHOU), TENHOU)[0]).toBe("7s>6s");
  const unsure = { confidence: 0.6, alternatives: [{ tile: "6s", probability: 0.3 }] };
  const tiles = seen.tiles.with(11, readTile("4s", 11, unsure));
  expect(suspects(fromReading({ ...seen, tiles }, TENHOU), TENHOU, tiles)[0]).toBe("4s>6s");
});

test("no fifth copy is suggested, and where no change helps the stray tiles are named", () => {
  const full = suspects(fromHand({ hand: "1111234567m999p5z" }), TENHOU);
  expect(full.length).toBeGreaterThan(0);
  expect(full).not.toContain("5z>1m");
  expect(suspects(fromHand({ hand: "123m456p789s11z1s57z" }), TENHOU)).toEqual([
    "1s>null",
    "5z>null",
    "7z>null",
  ]);
});

test("a pon becomes a kan in one step, with the five that is left, and back again", () => {
  const pon = fromHand({ hand: "123m456s789s11z", melds: [{ kind: "pon", tiles: "555p" }] });
  const { id } = pon.melds[0].tiles[0];
  const kan = changeKind(pon, id, "kan", TENHOU);
  expect(toHand(kan).melds).toEqual([{ kind: "kan", tiles: "5550p" }]);
  expect(names(changeKind(kan, id, "pon", TENHOU).melds[0].tiles)).toEqual(["5p", "5p", "0p"]);
  expect(otherKinds({ ...pon, dora: ["0p"] }, id, TENHOU)).toEqual([]);
});

test("a wait that is tapped is the winning tile", () => {
  const ready = fromHand({ hand: "123m34p789s111z22z" });
  expect(completions(ready, "5p", TENHOU)).toEqual(["5p", "0p"]);
  expect(toHand(winOn(ready, "0p", TENHOU))).toMatchObject({
    hand: "123m340p789s11122z",
    win: "0p",
  });
});
