import type { Role, Use } from "../../drafts/faces";
import type { ReadTile } from "../../reader/types";
import { TILES } from "../../scoring";
import { Chips } from "../parts/controls";
import { Tile } from "../parts/Tile";
import { t } from "../text";

export type Change = Pick<Use, "role" | "tile">;

interface FacePanelProps {
  face: ReadTile;
  use: Use;
  roles: readonly Role[];
  /** What a face that does not count yet becomes when it is named. */
  target: Role;
  allowed(change: Change): boolean;
  onChange(change: Change): void;
}

/** What the chosen face counts as, and which tile it is: the likeliest first, then all. */
export function FacePanel({ face, use, roles, target, allowed, onChange }: FacePanelProps) {
  const { tile } = use;
  const role = use.role === "out" ? target : use.role;
  const twins = /[05][mps]/.test(face.tile) ? [`0${face.tile[1]}`, `5${face.tile[1]}`] : [];
  const likeliest = new Set([face.tile, ...twins, ...face.alternatives.map((each) => each.tile)]);
  const key = (other: string) => (
    <button
      class="key"
      aria-pressed={other === tile}
      disabled={!allowed({ role, tile: other })}
      onClick={() => onChange({ role, tile: other })}
    >
      <Tile tile={other} />
    </button>
  );
  return (
    <>
      <Chips
        quiet
        class="segments"
        label={t.photo.countsAs}
        options={roles.map((value) => ({
          value,
          label: t.photo.roles[value],
          disabled: value !== use.role && !allowed({ role: value, tile }),
        }))}
        chosen={[use.role]}
        onPick={(value) => onChange({ role: value, tile })}
      />
      <div class="strip" role="group" aria-label={t.hand.otherTile}>
        {[...likeliest].map(key)}
        <span />
        {TILES.map(key)}
      </div>
    </>
  );
}
