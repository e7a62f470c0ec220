import { describeRefusal, type Refusal, type Score } from "../../scoring";
import { points, t, words } from "../text";
import type { HandEditor } from "./editor";
import { called, valueName } from "./worth";

function Share({ who, amount, all }: { who: string; amount: number; all?: boolean }) {
  return (
    <p class="share">
      <span>{who}</span>{" "}
      <strong>
        {points(amount)}
        {all && <small> {t.result.all}</small>}
      </strong>
    </p>
  );
}

/** Who pays what, honba included, large enough to show across the table. */
export function Payment({ editor: { draft, table }, score }: { editor: HandEditor; score: Score }) {
  const { discarder, dealer, others } = score.sharesWithHonba;
  const payer = typeof table?.from === "number" ? table.players[table.from] : null;
  const split = table?.liablePayments;
  const notes = [
    draft.honba > 0 && !split && t.result.beforeHonba(called(score.shares), draft.honba),
    (split || score.total !== discarder) &&
      t.result.total(points(score.total)) + (draft.sticks ? t.result.withSticks(draft.sticks) : ""),
    score.liableYakuman > 0 && !split && t.result.liability,
  ].filter(Boolean);
  const shares = split?.map((amount, player) => ({
    who: t.result.pays(table!.players[player]),
    amount,
  })) ?? [
    { who: payer ? t.result.pays(payer) : t.result.discarder, amount: discarder },
    { who: dealer ? t.result.others : t.result.everyone, amount: others, all: !dealer },
    { who: t.result.dealer, amount: dealer },
  ];
  return (
    <section class="payment" aria-label={t.result.title} aria-live="polite">
      <div class={split ? "shares split" : "shares"}>
        {shares.map((share) => share.amount > 0 && <Share {...share} />)}
      </div>
      <h2>{valueName(score, score.limit)}</h2>
      {notes.length > 0 && <p class="notes">{notes.join(" · ")}</p>}
    </section>
  );
}

/** Stands where the payment would. */
export function NoPayment({ title, reason }: { title: string; reason: string }) {
  return (
    <section class="payment none" role="status">
      <h2>{title}</h2>
      <p>{reason}</p>
    </section>
  );
}

export function Refused({ refusal }: { refusal: Refusal }) {
  const title = t.result.errors[refusal.error];
  // Some of the engine's sentences open with the very words of the title.
  const reason = describeRefusal(refusal, words).replace(new RegExp(`^${title}(: |。)`), "");
  return <NoPayment title={title} reason={reason[0].toUpperCase() + reason.slice(1)} />;
}
