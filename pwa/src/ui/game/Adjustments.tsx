import { namesOf } from "../../games/scoresheet";
import { removeEvent } from "../../games/table";
import type { StoredGame } from "../../storage/records";
import { IconButton } from "../parts/Icon";
import { confirmThen } from "../shell/messages";
import { t } from "../text";
import { Changes } from "./Deals";
import { changeGame } from "./form";

/** The penalties and adjustments of a game, and its call of time. Each can be deleted. */
export function Adjustments({ stored: { id, game } }: { stored: StoredGame }) {
  const events = game.events.filter((each) => each.type === "adjustment" || each.type === "time");
  if (events.length === 0) return null;
  const remove = (event: string) =>
    confirmThen(t.table.askRemove, t.delete, () =>
      changeGame(id, (old) => removeEvent(old, event)),
    );
  return (
    <section class="card">
      <h2>{t.table.adjustments}</h2>
      <ul class="lines">
        {events.map((event) => (
          <li key={event.id} class="adjustment">
            <div class="heading">
              <bdi>
                {event.type === "time"
                  ? `${t.game.endings.time} · ${t.table.timeEndings[event.more]}`
                  : event.reason}
              </bdi>
              <IconButton icon="trash" label={t.delete} onClick={() => remove(event.id)} />
            </div>
            {event.type === "adjustment" &&
              (["points", "results"] as const).map(
                (target) =>
                  event[target]?.some(Boolean) && (
                    <>
                      <small>{t.table.targets[target]}</small>
                      <Changes names={namesOf(game)} changes={event[target]} />
                    </>
                  ),
              )}
          </li>
        ))}
      </ul>
    </section>
  );
}
