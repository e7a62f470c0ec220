import { centre, quarterTurns } from "../../camera/geometry";
import type { Picture } from "../../camera/picture";
import type { Use } from "../../drafts/faces";
import type { Point } from "../../reader/types";
import { faceWidth, FloatingTile } from "../scan/Overlay";
import { nameOf, t } from "../text";

interface FacesProps {
  picture: Picture;
  uses: readonly Use[];
  /** The faces that lie in a meld. */
  melded: readonly (number | undefined)[];
  chosen: number | null;
  onFace(face: number, byKey: boolean): void;
  /** A tap where no face is known. */
  onPoint(point: Point): void;
}

/** Every face of a picture, marked by what it counts as. */
export function Faces({ picture, uses, melded, chosen, onFace, onPoint }: FacesProps) {
  const { faces, width, height } = picture;
  const turns = quarterTurns(faces.filter(({ role }) => role === "hand"));
  const tap = ({ target, currentTarget, clientX, clientY }: MouseEvent) => {
    if (target !== currentTarget) return;
    const box = (target as Element).getBoundingClientRect();
    onPoint([((clientX - box.x) * width) / box.width, ((clientY - box.y) * height) / box.height]);
  };
  const marks = faces.map((face, at) => {
    const { role, tile } = uses[at];
    const offered = role === "out" && face.role === "indicator";
    const mark = melded.includes(at) ? "meld" : offered ? "offered" : role;
    return { face, at, tile, mark } as const;
  });
  const press = (event: KeyboardEvent, at: number) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onFace(at, true);
  };
  return (
    <svg
      class="faces"
      viewBox={`0 0 ${width} ${height}`}
      role="group"
      aria-label={t.photo.faces}
      onClick={tap}
    >
      {marks.map(({ face, at, tile, mark }) => (
        <polygon
          class={`is-${mark}`}
          points={face.corners.join(" ")}
          role="button"
          tabindex={0}
          aria-label={`${nameOf(tile)}, ${t.photo.marks[mark]}`}
          aria-pressed={at === chosen}
          onClick={() => onFace(at, false)}
          onKeyDown={(event) => press(event, at)}
        />
      ))}
      <g aria-hidden="true">
        {marks.map(({ face, at, tile, mark }) => {
          const [size, [x, y]] = [faceWidth(face), centre(face.box)];
          return (
            (mark !== "out" || at === chosen) && (
              <>
                <FloatingTile
                  tile={tile}
                  box={face.box}
                  turns={turns}
                  width={size * 0.7}
                  lift={8}
                />
                {mark !== "hand" && mark !== "out" && (
                  <text x={x} y={y + size * 0.85} font-size={size * 0.55}>
                    {t.photo.badges[mark]}
                  </text>
                )}
              </>
            )
          );
        })}
      </g>
    </svg>
  );
}
