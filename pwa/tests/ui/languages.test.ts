import { readdirSync } from "node:fs";

import { expect, test } from "vitest";

import { LANGUAGES } from "../../src/languages";
import { ENGLISH } from "../../src/scoring";
import { language, setLanguage, t, words } from "../../src/ui/text";
import { en } from "../../src/ui/text/en";

/** Each text by its path, such as `refusals.no-yaku`. */
function flat(value: unknown, path = ""): [string, unknown][] {
  if (typeof value !== "object") return [[path, value]];
  return Object.entries(value!).flatMap(([key, inner]) =>
    flat(inner, path ? `${path}.${key}` : key),
  );
}

const blanks = (texts: object) =>
  Object.fromEntries(
    flat(texts).map(([path, text]) => [
      path,
      String(text)
        .match(/\{\w+\}/g)
        ?.sort(),
    ]),
  );

const kinds = (texts: object) =>
  Object.fromEntries(flat(texts).map(([path, text]) => [path, typeof text]));

/** Names that no language translates. */
const UNIVERSAL = /^(pieces\.|presets\.(wrc|ema|mleague))/;

test.each(LANGUAGES)("%s has each yaku, fu, option and error, with its blanks", async (code) => {
  await setLanguage(code);
  expect(blanks(words)).toStrictEqual(blanks(ENGLISH));
  expect(kinds(t)).toStrictEqual(kinds(en));
  expect([...flat(words), ...flat(t)].filter(([, text]) => (text ?? "") === "")).toEqual([]);
});

test.each(LANGUAGES.slice(1))("no text of the engine stays in English in %s", async (code) => {
  await setLanguage(code);
  const english = new Map(flat(ENGLISH));
  const left = flat(words).filter(([path, text]) => text === english.get(path));
  expect(left.filter(([path]) => !UNIVERSAL.test(path))).toEqual([]);
});

test("the app offers the languages that the engine's data has", () => {
  const files = readdirSync(new URL("../../../scoring/mjscoring/data/languages", import.meta.url));
  expect(["en.json", ...files].sort()).toEqual(LANGUAGES.map((code) => `${code}.json`).sort());
});

test("of two choices in quick succession the later one holds", async () => {
  await Promise.all([setLanguage("ja"), setLanguage("en")]);
  expect([language, t.back]).toEqual(["en", "Back"]);
});
