import { render } from "preact";
import sprite from "virtual:sprite";

import { App } from "./ui/App";
import { followTextSize } from "./ui/shell/largeText";
import { followSettings } from "./ui/shell/settings";
import { guardTaps } from "./ui/shell/taps";
import { registerServiceWorker } from "./ui/shell/updates";
import "./ui/styles/base.css";
import "./ui/styles/layout.css";
import "./ui/styles/controls.css";
import "./ui/styles/tiles.css";
import "./ui/styles/hand.css";
import "./ui/styles/reasons.css";
import "./ui/styles/photo.css";
import "./ui/styles/game.css";
import "./ui/styles/club.css";
import "./ui/styles/scanner.css";
import "./ui/styles/large-text.css";

document.documentElement.style.setProperty("--sprite", `url("${sprite}")`);
guardTaps();
followTextSize();
void followSettings().then(() => render(<App />, document.getElementById("app")!));
void registerServiceWorker();
