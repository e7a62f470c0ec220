import { Tile } from "../parts/Tile";
import { t } from "../text";

/** Groups lie apart. In a group, `>` turns the next tile sideways and `#` turns it face down. */
const PICTURES = {
  row: "2m 3m 4m 4p 5p 6p 6s 7s 8s 2s 3s 9p 9p",
  win: "6s 7s 8s 2s 3s 9p 9p|>4s",
  calls: ">3m 4m 5m|7z >7z 7z",
  kan: "#1p 1p 1p #1p",
  dora: "#1z #1z 3s #1z #1z #1z",
  light: "",
};

function Picture({ groups }: { groups: string }) {
  return (
    <div class="lit-hand" aria-hidden="true">
      {groups.split("|").map((group) => (
        <span class="tiles">
          {group.split(" ").map((word) => (
            <Tile tile={word.slice(-2)} turned={word[0] === ">"} faceDown={word[0] === "#"} />
          ))}
        </span>
      ))}
    </div>
  );
}

/** How to lay out a hand for the camera. */
export function LayoutGuide() {
  return (
    <>
      {(Object.keys(PICTURES) as (keyof typeof PICTURES)[]).map((tip) => (
        <div class="card stack">
          <p>{t.reference.layout[tip]}</p>
          {PICTURES[tip] && <Picture groups={PICTURES[tip]} />}
        </div>
      ))}
    </>
  );
}
