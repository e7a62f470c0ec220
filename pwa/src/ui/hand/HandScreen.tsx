import { useLayoutEffect } from "preact/hooks";

import { allTiles, FULL_HAND, tileCount } from "../../drafts/draft";
import { suspectsOf, type Suspect } from "../../drafts/suspects";
import { mapTiles } from "../../drafts/tiles";
import { judge, type Verdict } from "../../drafts/verdict";
import { newId } from "../../ids";
import { IconButton } from "../parts/Icon";
import { Screen } from "../parts/Screen";
import { canScan, snapshotOf, usePasteAndDrop, type Receiver } from "../scan/photos";
import { PresetSelect } from "../settings/PresetSelect";
import { closePage, go, leave } from "../shell/router";
import { settings } from "../shell/settings";
import { t } from "../text";
import { NearYakuList, Suspects } from "./Advice";
import { Breakdown } from "./Breakdown";
import { Conditions } from "./Conditions";
import type { HandEditor } from "./editor";
import { HandView } from "./HandView";
import { IndicatorSheet } from "./Indicators";
import { KeepScan } from "./KeepScan";
import { NoPayment, Payment, Refused } from "./Payment";
import { Ask } from "./Questions";
import { isQuestion, reopened, useQuestionTrail } from "./questionTrail";
import { shareHand } from "./sharing";
import { TileSheet } from "./TileSheet";
import { AddTile, Tools } from "./Tools";
import { WaitList, WaitTable } from "./Waits";

interface Props {
  editor: HandEditor;
  verdict: Verdict;
}

function Headline({ editor, verdict }: Props) {
  if (verdict.is === "score") return <Payment editor={editor} score={verdict.score} />;
  if (verdict.is === "bad-tiles" || verdict.is === "refused") {
    return <Refused refusal={verdict.refusal} />;
  }
  if (verdict.is === "waits" && verdict.waits.shanten > 0) {
    return <NoPayment title={t.result.notReady} reason={t.result.shanten(verdict.waits.shanten)} />;
  }
  return null;
}

function Details({ editor, verdict, suspects }: Props & { suspects: Suspect[] }) {
  if (verdict.is === "question") {
    return verdict.waits?.length ? <WaitList editor={editor} waits={verdict.waits} /> : null;
  }
  if (verdict.is === "bad-tiles") {
    return (
      <>
        <Suspects editor={editor} suspects={suspects} />
        {/* The tiles may be right and the rules wrong, as with three players' tiles. */}
        <PresetSelect choice={editor.choice} onPick={editor.setRules} />
      </>
    );
  }
  if (verdict.is === "waits" && verdict.waits.shanten > 0) return null;
  return (
    <>
      {verdict.is === "waits" && <WaitTable editor={editor} waits={verdict.waits.waits} />}
      {verdict.is === "refused" && verdict.refusal.error === "no-yaku" && (
        <NearYakuList editor={editor} />
      )}
      <Conditions editor={editor} />
      {verdict.is === "score" && <Breakdown editor={editor} score={verdict.score} />}
    </>
  );
}

function dockOf({ editor, verdict }: Props) {
  if (verdict.is === "question") return <Ask editor={editor} question={verdict.question} />;
  if (tileCount(editor.draft) < FULL_HAND) return <AddTile editor={editor} />;
  if (!editor.table || verdict.is !== "score") return null;
  return (
    <button class="primary large" onClick={() => closePage(editor.base, editor.parent)}>
      {t.hand.use}
    </button>
  );
}

interface HandScreenProps {
  editor: HandEditor;
  receive: Receiver;
  /** What follows the hand's address. */
  route: readonly string[];
}

export function HandScreen({ receive, route: [page, item], ...props }: HandScreenProps) {
  const again = page === "ask" && isQuestion(item) ? item : null;
  const editor = again ? reopened(props.editor, again) : props.editor;
  const { draft, rules, table, undo, redo } = editor;
  const verdict: Verdict = again ? { is: "question", question: again } : judge(draft, rules);
  const asking = verdict.is === "question";
  const snapshot = snapshotOf(draft);
  const question = asking ? verdict.question : null;
  const target = question === "dora" || question === "ura" ? question : "hand";
  const openPhoto = () => go(`${editor.base}/photo/${target}`);
  const photo = (
    <>
      {question !== "tiles" && question !== "check" && (
        <Tools editor={editor} target={target} noAdding={!asking} />
      )}
      {snapshot && <img class="photo" src={snapshot.hand} alt={t.hand.photo} onClick={openPhoto} />}
    </>
  );
  const suspects =
    verdict.is === "bad-tiles" ? suspectsOf(draft, rules, snapshot?.whole.faces) : [];
  const marked = mapTiles(draft, (each) =>
    suspects.some(({ tile }) => tile === each) ? { ...each, doubtful: true } : each,
  );
  const settled = verdict.is === "score" || verdict.is === "waits";
  const tile = allTiles(draft).find(({ id }) => page === "tile" && String(id) === item);
  useQuestionTrail(editor.base, question);
  usePasteAndDrop(receive);
  useLayoutEffect(() => scrollTo(0, 0), [asking]);

  const actions = (
    <>
      <IconButton icon="undo" label={t.undo} disabled={!undo} onClick={() => undo?.()} />
      <IconButton icon="redo" label={t.redo} disabled={!redo} onClick={() => redo?.()} />
      {again && (
        <button class="plain" onClick={() => leave(editor.base)}>
          {t.cancel}
        </button>
      )}
      {!asking && (
        <IconButton icon="share" label={t.hand.share} onClick={() => shareHand(editor)} />
      )}
      {!asking && !table && canScan && (
        <IconButton
          icon="scan"
          label={t.hand.next}
          onClick={() => closePage(editor.base, `hand/${newId()}/scan`)}
        />
      )}
    </>
  );
  return (
    <Screen
      class={asking ? "asking" : "answered"}
      title={table ? table.players[table.winner] : t.hand.title}
      parent={editor.parent}
      actions={actions}
      dock={dockOf({ editor, verdict })}
    >
      <div class="felt">
        <Headline editor={editor} verdict={verdict} />
        <HandView draft={marked} base={editor.base} />
        {asking && photo}
      </div>
      <div class="stack">
        <Details editor={editor} verdict={verdict} suspects={suspects} />
        {!asking && photo}
        {snapshot && settings.value.keepScans && (settled || verdict.is === "refused") && (
          <KeepScan editor={editor} snapshot={snapshot} />
        )}
      </div>
      {tile && <TileSheet key={tile.id} editor={editor} tile={tile} />}
      {(page === "dora" || page === "ura") && (
        <IndicatorSheet editor={editor} which={page} at={Number(item) || 0} />
      )}
    </Screen>
  );
}
