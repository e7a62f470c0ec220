/** What to make of tiles that pay nothing. */

import { nearYaku, type NearYaku } from "../../drafts/nearYaku";
import type { Suspect } from "../../drafts/suspects";
import { replaceTile } from "../../drafts/tiles";
import { Icon } from "../parts/Icon";
import { Tile } from "../parts/Tile";
import { nameOf, t, words } from "../text";
import type { HandEditor } from "./editor";

function changeName(near: NearYaku): string {
  if (near.by === "wait") return t.why.near.wait(nameOf(near.tile), nameOf(near.instead));
  return "wind" in near ? t.why.near[near.by](t.winds[near.wind]) : t.why.near[near.by];
}

export function NearYakuList({ editor: { draft, rules } }: { editor: HandEditor }) {
  const found = nearYaku(draft, rules);
  if (found.length === 0) return null;
  return (
    <section class="card">
      <h2>{t.why.near.title}</h2>
      <ul class="lines">
        {found.map((near) => (
          <li class="line">
            <span>
              {changeName(near)} <small>{near.yaku.map((id) => words.yaku[id]).join(" · ")}</small>
            </span>
            {near.by === "wait" && <Tile tile={near.tile} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Suspects({ editor, suspects }: { editor: HandEditor; suspects: Suspect[] }) {
  const { edit, rules } = editor;
  if (suspects.length === 0) return null;
  if (!suspects[0].instead) return <p class="card">{t.why.strays}</p>;
  return (
    <fieldset class="card suspects">
      <legend>{t.why.suspects}</legend>
      {suspects.map(({ tile: { id, tile }, instead }) => (
        <button
          aria-label={t.why.change(nameOf(tile), nameOf(instead!))}
          onClick={() => edit((old) => replaceTile(old, id, instead!, rules))}
        >
          <Tile tile={tile} />
          <Icon name="next" />
          <Tile tile={instead!} />
        </button>
      ))}
    </fieldset>
  );
}
