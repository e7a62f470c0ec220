/** The tile faces of `riichi-mahjong-tiles` as pictures. Runs at build time, so React never ships. */

import * as components from "riichi-mahjong-tiles";
import sharp from "sharp";

import { FACE_COLOUR, SPRITE_COLUMNS, SPRITE_ROWS, spriteCell } from "../ui/sprite.ts";

interface SvgElement {
  readonly type: string;
  readonly props: { children?: SvgElement | SvgElement[]; [name: string]: unknown };
}

const SUITS = { m: "Man", p: "Pin", s: "Sou" };
const HONOURS = ["Ton", "Nan", "Shaa", "Pei", "Haku", "Hatsu", "Chun"];

/** Each tile's name in the package. */
export const FACES: Readonly<Record<string, string>> = Object.fromEntries([
  ...Object.entries(SUITS).flatMap(([letter, suit]) =>
    [..."0123456789"].map((digit) => [digit + letter, suit + (digit === "0" ? "5Dora" : digit)]),
  ),
  ...HONOURS.map((name, index) => [`${index + 1}z`, name]),
]);

/** React spells all attributes in camel case, but SVG only those such as `viewBox`. */
const RESPELT = /^(fill|stroke|stop|clip(?=Rule|Path$)|color|font|flood)[A-Z]/;

function hyphenate(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function attribute(name: string, value: unknown): string {
  if (name === "style") {
    const rules = Object.entries(value as object).map(([key, text]) => `${hyphenate(key)}:${text}`);
    return `style="${rules.join(";").replaceAll('"', "'")}"`;
  }
  const prefixed = name.replace("xlinkHref", "xlink:href").replace("xmlnsXlink", "xmlns:xlink");
  return `${RESPELT.test(name) ? hyphenate(name) : prefixed}="${String(value)}"`;
}

function markup({ type, props: { children = [], ...attributes } }: SvgElement): string {
  const opening = Object.entries(attributes).map(([name, value]) => attribute(name, value));
  return `<${type} ${opening.join(" ")}>${[children].flat().map(markup).join("")}</${type}>`;
}

/** A PNG of the ink alone, on a transparent ground. */
export function drawFace(tile: string, width: number, height: number): Promise<Buffer> {
  const all = components as unknown as Record<string, (props: object) => SvgElement>;
  const svg = markup(all[`Regular${FACES[tile]}`]({ width, height }));
  return sharp(Buffer.from(svg)).png().toBuffer();
}

/** Sharp on a 40 px tile at three device pixels each. The margin keeps cells from bleeding. */
const CELL = { width: 120, height: 160 };
const INK = { width: 102, height: 136 };

export async function drawSprite(): Promise<Buffer> {
  const faces = Object.keys(FACES).map(async (tile) => ({
    input: await drawFace(tile, INK.width, INK.height),
    left: spriteCell(tile).column * CELL.width + (CELL.width - INK.width) / 2,
    top: spriteCell(tile).row * CELL.height + (CELL.height - INK.height) / 2,
  }));
  const size = { width: SPRITE_COLUMNS * CELL.width, height: SPRITE_ROWS.length * CELL.height };
  // At this size a low quality looks sharper than fewer pixels do. Vectors would gzip to half as
  // much, but take three times as long to paint.
  return sharp({ create: { ...size, channels: 3, background: FACE_COLOUR } })
    .composite(await Promise.all(faces))
    .webp({ quality: 12, smartSubsample: true, effort: 6 })
    .toBuffer();
}
