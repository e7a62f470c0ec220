import { hasRoom, acceptOffer, canClose, closeIndicators } from "../../drafts/indicators";
import { removeIndicator, withIndicator } from "../../drafts/indicators";
import type { Draft, Indicators } from "../../drafts/draft";
import { doraOf } from "../../scoring";
import { Icon, IconButton } from "../parts/Icon";
import { Keypad } from "../parts/Keypad";
import { Sheet } from "../parts/Sheet";
import { Tile } from "../parts/Tile";
import { wallOf } from "../photo/walls";
import { canScan, snapshotOf } from "../scan/photos";
import { go, leave } from "../shell/router";
import { nameOf, t } from "../text";
import type { HandEditor } from "./editor";

interface Props {
  editor: HandEditor;
  which: Indicators;
}

/** An indicator, and the dora that it points to. */
function Pointer({ tile, players }: { tile: string; players: 3 | 4 }) {
  const dora = doraOf(tile, players);
  return (
    <span class="pointer" role="img" aria-label={t.ask.pointsTo(nameOf(tile), nameOf(dora))}>
      <Tile tile={tile} />
      <Icon name="next" />
      <Tile tile={dora} />
    </span>
  );
}

/** A tap on an indicator opens its sheet, and changes nothing yet. */
function Given({ editor: { draft, rules, base }, which }: Props) {
  return (
    <>
      {draft[which]?.map((tile, at) => (
        <button class="indicator" onClick={() => go(`${base}/${which}/${at}`)}>
          <Pointer tile={tile} players={rules.players} />
        </button>
      ))}
    </>
  );
}

export function IndicatorRow({ editor, which }: Props) {
  const { draft, rules, base } = editor;
  const count = draft[which]?.length ?? 0;
  return (
    <div class="indicators" role="group" aria-label={t.conditions[which]}>
      <span class="caption">{t.conditions[which]}</span>
      {count > 0 ? <Given editor={editor} which={which} /> : <b>{t.none}</b>}
      {hasRoom(draft, which, rules) && (
        <IconButton
          icon="plus"
          label={which === "dora" ? t.conditions.addDora : t.conditions.addUra}
          onClick={() => go(`${base}/${which}/${count}`)}
        />
      )}
    </div>
  );
}

interface KeysProps extends Props {
  /** The indicator that a tile replaces. Without it, the tile is added. */
  at?: number;
  /** The button in the keypad's corner. */
  corner: { label: string; change(draft: Draft): Draft } | false;
}

function Keys({ editor: { draft, rules, edit, base }, which, at, corner }: KeysProps) {
  const offer = acceptOffer(draft, which, rules)?.[which];
  const accept = () => edit((old) => acceptOffer(old, which, rules) ?? old);
  const picture = wallOf(base, which) ? "wall" : snapshotOf(draft) && "photo";
  return (
    <>
      {offer && (
        <div class="row">
          <button class="offer accent" onClick={accept}>
            {offer.map((tile) => (
              <Pointer tile={tile} players={rules.players} />
            ))}
            {t.ask.offer}
          </button>
          {picture && (
            <IconButton
              icon="photo"
              label={t.photo.choose}
              onClick={() => go(`${base}/${picture}/${which}`)}
            />
          )}
        </div>
      )}
      <Keypad
        allowed={(tile) => withIndicator(draft, which, tile, rules, at) !== null}
        onPick={(tile) => edit((old) => withIndicator(old, which, tile, rules, at) ?? old)}
      >
        {canScan && (
          <IconButton
            icon="scan"
            label={t.scan[which]}
            onClick={() => go(`${base}/scan/${which}`)}
          />
        )}
        {corner && <button onClick={() => edit(corner.change)}>{corner.label}</button>}
      </Keypad>
    </>
  );
}

/** The question. It stays while the hand's kans, or for ura the dora, call for more. */
export function IndicatorPicker({ editor, which }: Props) {
  const { draft, rules } = editor;
  const any = Boolean(draft[which]?.length);
  const corner = canClose(draft, which) && {
    label: any ? t.done : t.none,
    change: (old: Draft) => closeIndicators(old, which, rules),
  };
  return (
    <>
      {any && (
        <div class="indicators">
          <Given editor={editor} which={which} />
        </div>
      )}
      <Keys editor={editor} which={which} corner={corner} />
    </>
  );
}

/** Replaces or removes the indicator `at`, or adds one after the last. */
export function IndicatorSheet({ editor, which, at }: Props & { at: number }) {
  const close = () => leave(editor.base);
  const edit: HandEditor["edit"] = async (change) => {
    void editor.edit(change);
    close();
  };
  const corner = at < (editor.draft[which]?.length ?? 0) && {
    label: t.hand.remove,
    change: (old: Draft) => removeIndicator(old, which, at),
  };
  return (
    <Sheet title={t.ask[which]} onClose={close}>
      <Keys editor={{ ...editor, edit }} which={which} at={at} corner={corner} />
    </Sheet>
  );
}
