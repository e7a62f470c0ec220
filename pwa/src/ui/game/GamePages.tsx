import { winnersOf } from "../../drafts/outcome";
import { ClubPage } from "../club/lazy";
import type { GamePage } from "../club/pages";
import { DeadEnd } from "../parts/Screen";
import { useWakeLock } from "../shell/awake";
import { library, useQuery } from "../shell/store";
import { t } from "../text";
import { DealScreen } from "./DealScreen";
import { dealForm } from "./form";
import { GameScreen } from "./GameScreen";
import { GameSettings } from "./GameSettings";
import { WinnersHand } from "./WinnersHand";

const CLUB_PAGES: readonly GamePage[] = ["adjust", "differences", "scores", "send", "timer"];

/** The pages below a game's address: those, `settings`, `deal` and `past/DEAL`, and a winner's. */
export function GamePages({ id, route }: { id: string; route: readonly string[] }) {
  const answer = useQuery(() => library.get("games", id));
  useWakeLock();
  if (!answer) return null;
  const stored = answer.value;
  if (!stored) return <DeadEnd message={t.notFound} />;
  const [page, ...rest] = route;
  if (page === "settings") return <GameSettings stored={stored} />;
  const club = CLUB_PAGES.find((each) => each === page);
  if (club) return <ClubPage key={club} page={club} stored={stored} />;
  const deal = page === "past" ? rest.shift() : page === "deal" ? null : undefined;
  const form = deal !== undefined && dealForm(stored, deal);
  if (!form) return <GameScreen stored={stored} />;
  const [player, ...below] = rest;
  const winner = winnersOf(form.entry, form.table.rules).paid.find((p) => String(p) === player);
  if (winner === undefined || form.entry.from === null) {
    return <DealScreen key={form.base} form={form} />;
  }
  return <WinnersHand key={form.base + winner} form={form} winner={winner} route={below} />;
}
