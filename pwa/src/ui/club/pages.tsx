import type { StoredGame } from "../../storage/records";
import { Adjust, FinalScores } from "./Amounts";
import { Differences } from "./Differences";
import { Gather } from "./Gather";
import { Players } from "./Players";
import { Season } from "./Season";
import { Send } from "./Send";
import { SetTimer } from "./SetTimer";

const OF_A_GAME = {
  adjust: Adjust,
  differences: Differences,
  scores: FinalScores,
  send: Send,
  timer: SetTimer,
};

export type GamePage = keyof typeof OF_A_GAME;

export type ClubPageProps =
  | { page: GamePage; stored: StoredGame }
  | { page: "standings" | "players" | "gather"; below?: string };

export function Page(props: ClubPageProps) {
  if ("stored" in props) {
    const Chosen = OF_A_GAME[props.page];
    return <Chosen stored={props.stored} />;
  }
  if (props.page === "gather") return <Gather below={props.below} />;
  return props.page === "players" ? <Players /> : <Season />;
}
