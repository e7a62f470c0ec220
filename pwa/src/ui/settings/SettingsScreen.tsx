import { LANGUAGE_NAMES, LANGUAGES } from "../../languages";
import { optionsOf, Select } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Link, Screen } from "../parts/Screen";
import { defaultRules, editDefaultRules, pickDefaultRules } from "../shell/houseRules";
import { changeSettings, settings } from "../shell/settings";
import { t } from "../text";
import { Backups, KeptScans } from "./Data";
import { HouseRulesList } from "./HouseRules";
import { RulesForm } from "./RulesForm";

export function SettingsScreen() {
  const { language, theme } = settings.value;
  const pages = {
    "self-check": t.selfCheck.title,
    diagnostics: t.diagnostics.title,
    credits: t.credits.title,
  };
  return (
    <Screen title={t.settings.title} parent="">
      <div class="card">
        <Select
          class="line"
          label={t.settings.language}
          options={optionsOf([undefined, ...LANGUAGES], (code) =>
            code ? LANGUAGE_NAMES[code] : t.settings.automatic,
          )}
          value={language}
          onPick={(chosen) => changeSettings({ language: chosen })}
        />
        <Select
          class="line"
          label={t.settings.theme}
          options={optionsOf(
            [undefined, "light", "dark"] as const,
            (name) => t.settings[name ?? "automatic"],
          )}
          value={theme}
          onPick={(chosen) => changeSettings({ theme: chosen })}
        />
      </div>
      <h2>{t.settings.defaultRules}</h2>
      <RulesForm choice={defaultRules()} onPick={pickDefaultRules} onEdit={editDefaultRules} />
      <HouseRulesList />
      <Backups />
      <KeptScans />
      <nav class="card" aria-label={t.settings.about}>
        {Object.entries(pages).map(([to, title]) => (
          <Link to={to} class="line">
            <span>{title}</span>
            <Icon name="next" />
          </Link>
        ))}
      </nav>
    </Screen>
  );
}
