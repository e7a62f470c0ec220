import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import sharp from "sharp";
import { afterAll, expect, test } from "vitest";

import { drawIcon, ICONS } from "../../src/art/icons";
import { DEFAULT_SITE } from "../../src/site";

const folder = mkdtempSync(join(tmpdir(), "icons-"));
afterAll(() => rmSync(folder, { recursive: true }));

const { theme_colour: THEME, background_colour: IVORY } = DEFAULT_SITE;
const disc = (colour: string, x = 32) => `<circle cx="${x}" cy="32" r="12" fill="${colour}"/>`;

test.each([
  ["in the theme's colour", disc(THEME), IVORY],
  ["in nearly that colour", disc("#1f5a4a"), IVORY],
  ["that stands out", disc("#f2c14e"), THEME],
  ["with a ground of its own", `<path d="M0 0h64v64H0z" fill="${THEME}"/>${disc("#fff")}`, THEME],
  ["in both of the site's colours", disc(THEME, 16) + disc(IVORY, 48), "#000000"],
])("a logo %s is seen on the icon", async (name, shapes, behind) => {
  const icon = join(folder, `${name}.svg`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">${shapes}</svg>`;
  writeFileSync(icon, svg);
  const maskable = ICONS.find(({ purpose }) => purpose === "maskable")!;
  const drawn = await drawIcon(maskable, { ...DEFAULT_SITE, icon });
  const corner = await sharp(drawn).raw().toBuffer();
  // The icon's palette moves a colour by a step or two.
  const expected = [...Buffer.from(behind.slice(1), "hex")].map((v) => expect.closeTo(v, -1));
  expect([...corner.subarray(0, 3)]).toEqual(expected);
});
