import { frozen, rulesOf } from "../../drafts/rules";
import { parseTiles } from "../../scoring";
import { newId } from "../../ids";
import { Icon, IconButton } from "../parts/Icon";
import { Link, Screen } from "../parts/Screen";
import { Tiles } from "../parts/Tile";
import { asDraft, canScan, usePasteAndDrop } from "../scan/photos";
import { WaysIn } from "../scan/WaysIn";
import { useCell } from "../shell/cell";
import { go } from "../shell/router";
import { defaultRules } from "../shell/houseRules";
import { library, useQuery } from "../shell/store";
import { offlineReady } from "../shell/updates";
import { t } from "../text";
import { InstallHint } from "./InstallHint";
import { GameItem, HandItem } from "./items";

const RECENT = { games: 1, hands: 3 };

function Hero() {
  const ready = useCell(offlineReady);
  return (
    <div class="felt hero">
      <div class="finder" aria-hidden="true">
        <Tiles tiles={parseTiles("1s406p7z")} />
      </div>
      <p>{t.home.tagline}</p>
      <p class="ready" role="status">
        {ready && <Icon name="check" />}
        {ready && t.home.offline}
      </p>
    </div>
  );
}

function Heading({ shelf, any }: { shelf: "games" | "hands"; any: boolean }) {
  return (
    <div class="heading">
      <h2>{t.home[shelf]}</h2>
      {any && (
        <Link to={shelf} class="button plain">
          {t.home.seeAll}
          <span class="unseen">: {t.home[shelf]}</span>
        </Link>
      )}
    </div>
  );
}

export function Home() {
  const games = useQuery(() => library.list("games", RECENT.games))?.value ?? [];
  const hands = useQuery(() => library.list("hands", RECENT.hands))?.value;
  const rules = frozen(defaultRules());
  const receive = asDraft(rulesOf(rules), async (draft) => {
    const id = newId();
    await library.update("hands", id, () => ({ draft, rules }));
    go(`hand/${id}`);
  });
  usePasteAndDrop(receive);
  return (
    <Screen
      class="home"
      title={SITE.name}
      actions={
        <IconButton icon="settings" label={t.settings.title} onClick={() => go("settings")} />
      }
      dock={
        <WaysIn
          receive={receive}
          onScan={() => go(`hand/${newId()}/scan`)}
          onType={() => go(`hand/${newId()}`)}
        />
      }
    >
      <Hero />
      {!canScan && <p class="card">{t.home.noSimd}</p>}
      <Heading shelf="games" any={games.length > 0} />
      {games.map((stored) => (
        <GameItem stored={stored} />
      ))}
      <Link to="new" class="item row">
        <Icon name="table" />
        <span>
          <b>{t.home.newGame}</b> <small>{t.home.newGameAbout}</small>
        </span>
        <Icon name="next" />
      </Link>
      <div class="row">
        {games.length > 0 && (
          <Link to="standings" class="button">
            {t.club.standings}
          </Link>
        )}
        <Link to="gather" class="button">
          {t.club.gather}
        </Link>
      </div>
      <Heading shelf="hands" any={Boolean(hands?.length)} />
      {hands?.length === 0 && <p class="aside">{t.home.noHands}</p>}
      {hands?.map((stored) => (
        <HandItem stored={stored} />
      ))}
      <Link to="reference" class="item row">
        <Icon name="book" />
        <span>
          <b>{t.reference.title}</b> <small>{t.reference.about}</small>
        </span>
        <Icon name="next" />
      </Link>
      <InstallHint hasData={games.length > 0 || Boolean(hands?.length)} />
    </Screen>
  );
}
