import type { ComponentChildren } from "preact";

import type { Earners, Part } from "../../scoring";
import { nameOf, t } from "../text";
import { Icon } from "./Icon";
import { Tile } from "./Tile";

interface LitHandProps {
  parts: readonly Part[];
  earners: Earners;
}

const litTiles = ({ parts, earners }: LitHandProps): string[] =>
  parts.flatMap((part) => part.tiles.filter((_, at) => earners(part, at)));

/** A hand in its sets. The tiles that earn nothing here are dimmed. */
function LitHand({ parts, earners }: LitHandProps) {
  const lit = litTiles({ parts, earners });
  const named = (tiles: readonly string[]) => tiles.map(nameOf).join(", ");
  const label = lit.length ? t.why.earnedBy(named(lit)) : named(parts.flatMap((p) => p.tiles));
  return (
    <div class="lit-hand" role="img" aria-label={label}>
      {parts.map((part) => (
        <span class="tiles">
          {part.tiles.map((tile, at) => (
            <span
              class={`${earners(part, at) ? "lit" : lit.length ? "dim" : ""} ${at === part.win ? "winning" : ""}`}
            >
              <Tile
                tile={tile}
                turned={at === 0 && part.meld !== null && part.meld !== "ankan"}
                faceDown={part.meld === "ankan" && at % 3 === 0 && tile[0] !== "0"}
              />
            </span>
          ))}
        </span>
      ))}
    </div>
  );
}

interface ReasonProps extends LitHandProps {
  name: string;
  about: string;
  /** The hand is shown even if none of its tiles earns this. */
  always?: boolean;
  /** What stands after the name. */
  children: ComponentChildren;
}

/** A yaku or a fu, which opens to its sentence and the tiles that earn it. */
export function Reason({ name, about, always, children, ...hand }: ReasonProps) {
  return (
    <li>
      <details class="reason">
        <summary class="line">
          <span>{name}</span> {children}
          <Icon name="next" />
        </summary>
        <p>{about}</p>
        {(always || litTiles(hand).length > 0) && <LitHand {...hand} />}
      </details>
    </li>
  );
}
