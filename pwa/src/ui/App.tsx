import { useErrorBoundary } from "preact/hooks";

import { ClubPage } from "./club/lazy";
import { GamePages } from "./game/GamePages";
import { NewGame } from "./game/NewGame";
import { LoneHand } from "./hand/LoneHand";
import { SharedHand } from "./hand/sharing";
import { GameHistory, HandHistory } from "./home/History";
import { Home } from "./home/Home";
import { DeadEnd } from "./parts/Screen";
import { Reference } from "./reference/Reference";
import { Credits } from "./settings/Credits";
import { Diagnostics } from "./settings/Diagnostics";
import { SelfCheck } from "./settings/SelfCheck";
import { SettingsScreen } from "./settings/SettingsScreen";
import { useCell } from "./shell/cell";
import { Notices } from "./shell/Notices";
import { path } from "./shell/router";
import { settings } from "./shell/settings";
import { t } from "./text";

function Page({ route: [page, id, ...rest] }: { route: string[] }) {
  const [error] = useErrorBoundary((caught) => console.error(caught));
  if (error) return <DeadEnd message={t.crashed} />;
  switch (page) {
    case "hand":
      return id ? <LoneHand id={id} route={rest} /> : <Home />;
    case "game":
      return id ? <GamePages id={id} route={rest} /> : <Home />;
    case "shared":
      return <SharedHand text={id ?? ""} />;
    case "new":
      return <NewGame after={id} />;
    case "games":
      return <GameHistory />;
    case "standings":
    case "players":
    case "gather":
      return <ClubPage page={page} below={id} />;
    case "hands":
      return <HandHistory />;
    case "reference":
      return <Reference page={id} />;
    case "settings":
      return <SettingsScreen />;
    case "self-check":
      return <SelfCheck />;
    case "diagnostics":
      return <Diagnostics />;
    case "credits":
      return <Credits />;
    default:
      return <Home />;
  }
}

export function App() {
  useCell(settings);
  const route = useCell(path).split("/");
  return (
    <>
      <Notices />
      <Page key={route.slice(0, 2).join("/")} route={route} />
    </>
  );
}
