import { useRef } from "preact/hooks";

import type { NamedRules } from "../../drafts/rules";
import type { RuleChoice } from "../../scoring";
import { MAX_NAME } from "../../table";
import { IconButton } from "../parts/Icon";
import { useCell } from "../shell/cell";
import { deleteHouseRules, renameHouseRules, saveHouseRules } from "../shell/houseRules";
import { confirmThen } from "../shell/messages";
import { houseRules } from "../shell/settings";
import { rulesName, t } from "../text";

/** The saved house rules, to rename or delete. */
export function HouseRulesList() {
  const list = useCell(houseRules);
  if (list.length === 0) return null;
  return (
    <section class="card">
      <h2>{t.rules.saved}</h2>
      {list.map(({ id, name, ...choice }) => (
        <div class="line name" key={id}>
          <input
            aria-label={t.rules.name}
            defaultValue={name}
            placeholder={rulesName(choice)}
            maxLength={MAX_NAME}
            onInput={({ currentTarget }) => renameHouseRules(id!, currentTarget.value)}
          />
          <IconButton
            icon="trash"
            label={t.delete}
            onClick={() => confirmThen(t.rules.askDelete, t.delete, () => deleteHouseRules(id!))}
          />
        </div>
      ))}
    </section>
  );
}

/** Puts rules that were changed for one game on the list. */
export function SaveHouseRules(props: { choice: RuleChoice; onSaved(saved: NamedRules): void }) {
  const field = useRef<HTMLInputElement>(null);
  const save = () => saveHouseRules(props.choice, field.current!.value).then(props.onSaved);
  return (
    <div class="line name">
      <input
        ref={field}
        aria-label={t.rules.name}
        placeholder={t.rules.name}
        maxLength={MAX_NAME}
      />
      <button onClick={save}>{t.deal.save}</button>
    </div>
  );
}
