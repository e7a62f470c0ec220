import { offerIndicators } from "../../drafts/indicators";
import { parseTiles } from "../../scoring";
import { PhotoCheck } from "../photo/PhotoCheck";
import { keepWall, wallOf } from "../photo/walls";
import { asDraft, canScan, snapshotOf, type Receiver } from "../scan/photos";
import { Scanner } from "../scan/Scanner";
import { back, closePage, leave } from "../shell/router";
import type { HandEditor } from "./editor";
import { HandScreen } from "./HandScreen";

/**
 * The pages below a hand's address: `scan`, `scan/dora` and `scan/ura`; `ask/QUESTION`; the
 * hand's picture as `photo/hand`, `photo/dora` and `photo/ura`; a picture of indicators as `wall/dora`
 * and `wall/ura`; and the sheets `tile/ID`, `dora/INDEX` and `ura/INDEX`.
 */
export function HandPages({ editor, route }: { editor: HandEditor; route: readonly string[] }) {
  const [page, which] = route;
  const { draft, base, parent, rules, edit } = editor;
  const receiveHand = asDraft(rules, (read) => edit(() => read).then(() => closePage(base, base)));

  if (canScan && page === "scan" && (which === "dora" || which === "ura")) {
    const take: Receiver["take"] = async (reading, picture) => {
      const tiles = parseTiles(reading.dora);
      if (tiles.length === 0) return false;
      keepWall(base, which, picture, reading);
      await edit((old) => offerIndicators(old, which, tiles));
      back(base);
      return true;
    };
    const [receive, onType] = [{ subject: "wall", take } as const, () => back(base)];
    return <Scanner key={which} target={which} parent={base} receive={receive} onType={onType} />;
  }
  if (canScan && page === "scan") {
    const onType = () => leave(draft.typing ? base : `${base}/ask/tiles`);
    return <Scanner target="hand" parent={parent} receive={receiveHand} onType={onType} />;
  }
  const picture =
    page === "wall" ? wallOf(base, which) : page === "photo" && snapshotOf(draft)?.whole;
  if (picture && (which === "hand" || which === "dora" || which === "ura")) {
    return <PhotoCheck editor={editor} picture={picture} target={which} />;
  }
  return <HandScreen editor={editor} receive={receiveHand} route={route} />;
}
