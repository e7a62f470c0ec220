import encodeQR from "qr";
import { useMemo } from "preact/hooks";

import { encodeGame, hasHands, withoutHands } from "../../club/link";
import type { StoredGame } from "../../storage/records";
import { DeadEnd, Screen } from "../parts/Screen";
import { linkTo, shareLink } from "../shell/links";
import { t } from "../text";

/** A code of 97 modules a side holds this. Hands are not worth a denser one, which scans worse. */
const EASY_BYTES = 858;
/** A code of 149 modules a side, which still has over 2 pixels for each on a small phone. */
const MOST_BYTES = 2068;
/** The white margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;
const HEADER_PX = 64;
const WIDEST_PX = 560;

const addressOf = (stored: StoredGame) => `gather/${encodeGame(stored)}`;

function codeOf(stored: StoredGame) {
  const whole = linkTo(addressOf(stored));
  const bare = whole.length > EASY_BYTES && hasHands(stored.game);
  const link = bare ? linkTo(addressOf({ ...stored, game: withoutHands(stored.game) })) : whole;
  if (link.length > MOST_BYTES) return null;
  const rows = encodeQR(link, "raw", { ecc: "low", border: QUIET_ZONE });
  const dots = rows.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return { bare, side: rows.length, path: dots.join("") };
}

/** As large as the screen allows with whole pixels for each module. Uneven ones are miscounted. */
function widthOf(side: number): number {
  const room = Math.min(innerWidth, innerHeight - HEADER_PX, WIDEST_PX) * devicePixelRatio;
  return (Math.floor(room / side) * side) / devicePixelRatio;
}

/** A finished game as a QR code and a link, for the phone that keeps the standings. */
export function Send({ stored }: { stored: StoredGame }) {
  const code = useMemo(() => codeOf(stored), [stored.updated]);
  if (!stored.game.result) return <DeadEnd message={t.club.unfinished} />;
  const dock = (
    <button class="primary large" onClick={() => shareLink(addressOf(stored))}>
      {t.club.shareLink}
    </button>
  );
  return (
    <Screen title={t.club.sendTitle} parent={`game/${stored.id}`} dock={dock}>
      {code && (
        <svg
          class="code"
          width={widthOf(code.side)}
          viewBox={`0 0 ${code.side} ${code.side}`}
          role="img"
          aria-label={t.club.code}
        >
          <path d={code.path} />
        </svg>
      )}
      {code?.bare && <p class="card">{t.club.handsLeftOut}</p>}
      <p class={code ? "aside" : "card"}>{code ? t.club.sendAbout : t.club.tooLong}</p>
    </Screen>
  );
}
