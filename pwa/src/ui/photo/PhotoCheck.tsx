import { useEffect, useRef, useState } from "preact/hooks";

import { surround } from "../../camera/geometry";
import { readPoint, type Picture } from "../../camera/picture";
import { FULL_HAND, hasRiichi, tileCount, type Indicators } from "../../drafts/draft";
import {
  addFace,
  groupsOf,
  inHand,
  usesOf,
  withGroup,
  withRole,
  type Role,
} from "../../drafts/faces";
import { confirmTiles } from "../../drafts/tiles";
import type { Point } from "../../reader/types";
import type { HandEditor } from "../hand/editor";
import { HandLine } from "../hand/HandView";
import { IconButton } from "../parts/Icon";
import { Screen } from "../parts/Screen";
import { MeldTiles, Tiles } from "../parts/Tile";
import { say } from "../shell/messages";
import { leave } from "../shell/router";
import { t } from "../text";
import { FacePanel, type Change } from "./FacePanel";
import { Faces } from "./Faces";
import { Zoomable } from "./Zoomable";

/** A face that is read less surely than this counts only once the player has named it. */
const LEGIBLE = 0.5;
/** In tile sizes: what is in view at first around the faces that matter. */
const MARGIN = 1.5;

interface PhotoCheckProps {
  editor: HandEditor;
  picture: Picture;
  /** What a tap makes of a face that does not count yet. */
  target: Indicators | "hand";
}

function startBox({ faces, width, height }: Picture, target: PhotoCheckProps["target"]) {
  const wanted = faces.filter(({ role }) =>
    target === "hand" ? role !== "clutter" : role === "indicator",
  );
  const boxes = (wanted.length > 0 ? wanted : faces).map(({ box }) => box);
  return surround(boxes, target === "hand" ? MARGIN : 2 * MARGIN, width, height);
}

function Groups({ editor: { draft, rules, edit }, picture }: PhotoCheckProps) {
  return (
    <>
      {groupsOf(picture).map((group) => {
        const meld = withGroup(draft, picture, group, rules)?.[1];
        const make = () => edit((old) => withGroup(old, picture, group, rules)?.[0] ?? old);
        return (
          meld && (
            <button onClick={make}>
              {t.melds[meld.kind]} <MeldTiles meld={meld} />
            </button>
          )
        );
      })}
    </>
  );
}

/** The whole photo. A tap takes a face in, or reads a missed one; the panel below changes it. */
export function PhotoCheck(props: PhotoCheckProps) {
  const { editor, picture, target } = props;
  const { draft, rules, edit, base, undo, redo } = editor;
  const { faces } = picture;
  const [chosen, setChosen] = useState<number | null>(null);
  const [url, setUrl] = useState<string>();
  const [reading, setReading] = useState(false);
  const image = useRef<HTMLImageElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => void picture.url.then(setUrl), [picture]);
  const uses = usesOf(draft, picture);
  const count = tileCount(draft);

  const targetOf = (face: number): Role =>
    target === "hand" && faces[face].role === "indicator" && count >= FULL_HAND - 1
      ? "dora"
      : target;
  const change = (face: number, wanted: Change) =>
    edit((old) => {
      const next = withRole(old, picture, face, wanted, rules);
      // `usesOf` finds an indicator's face by its role and name.
      if (next && !inHand(wanted.role) && wanted.role !== "out") {
        faces[face] = { ...faces[face], role: "indicator", tile: wanted.tile };
      }
      return next ?? old;
    });
  const choose = (face: number, byKey = false) => {
    setChosen(face);
    // The panel comes after all the faces, too far to reach with Tab. Escape leads back.
    if (byKey)
      setTimeout(() => panel.current?.querySelector<HTMLElement>("button:enabled")?.focus());
    const [role, { tile, confidence }] = [targetOf(face), faces[face]];
    const hasRoom = role !== "hand" || count < FULL_HAND;
    const isNew = (uses[face]?.role ?? "out") === "out";
    if (isNew && hasRoom && confidence >= LEGIBLE) void change(face, { role, tile });
  };
  const readThere = async (point: Point) => {
    if (reading || !image.current?.naturalWidth) return;
    setChosen(null);
    setReading(true);
    try {
      choose(addFace(faces, await readPoint(image.current, faces, point)));
    } catch {
      say(t.scan.failed);
    }
    setReading(false);
  };

  const backToFace = ({ key }: KeyboardEvent) => {
    if (key === "Escape") document.querySelector<SVGElement>(".faces [aria-pressed=true]")?.focus();
  };

  const confirms = !draft.checked && target === "hand";
  const finish = async () => {
    if (confirms) await edit(confirmTiles);
    leave(base);
  };
  const roles: Role[] = [
    ...(picture.hand ? (["hand", "win"] as const) : []),
    "dora",
    ...(rules.ura_dora && hasRiichi(draft) ? (["ura"] as const) : []),
    "out",
  ];
  const dock = (
    <>
      <div class="face-panel" key={chosen} ref={panel} onKeyDown={backToFace}>
        {chosen === null ? (
          <p role="status">{reading ? t.scan.reading : t.photo.about}</p>
        ) : (
          <FacePanel
            face={faces[chosen]}
            use={uses[chosen]}
            roles={roles}
            target={targetOf(chosen)}
            allowed={(wanted) => withRole(draft, picture, chosen, wanted, rules) !== null}
            onChange={(wanted) => change(chosen, wanted)}
          />
        )}
      </div>
      <div class="mends">
        <Groups {...props} />
        <button class="primary" onClick={finish}>
          {confirms ? t.hand.confirm : t.done}
        </button>
      </div>
    </>
  );
  const actions = (
    <>
      <IconButton icon="undo" label={t.undo} disabled={!undo} onClick={() => undo?.()} />
      <IconButton icon="redo" label={t.redo} disabled={!redo} onClick={() => redo?.()} />
    </>
  );
  return (
    <Screen class="checking" title={t.home.photo} parent={base} actions={actions} dock={dock}>
      <div class="tally">
        {target === "hand" ? <HandLine draft={draft} /> : <Tiles tiles={draft[target] ?? []} />}
        <b role="status">{target === "hand" ? t.hand.count(count) : t.conditions[target]}</b>
      </div>
      <Zoomable width={picture.width} height={picture.height} start={startBox(picture, target)}>
        {url && <img ref={image} src={url} alt={t.hand.photo} />}
        <Faces
          picture={picture}
          uses={uses}
          melded={picture.hand ? draft.melds.flatMap(({ tiles }) => tiles.map((x) => x.face)) : []}
          chosen={chosen}
          onFace={choose}
          onPoint={readThere}
        />
      </Zoomable>
    </Screen>
  );
}
