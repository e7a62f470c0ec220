/** The app's icons: a club's own picture, or else a tile in a viewfinder. */

import sharp from "sharp";

import type { Site } from "../site.ts";
import { FACE_COLOUR } from "../ui/sprite.ts";

export interface Icon {
  readonly file: string;
  readonly size: number;
  /** The share of the side that the picture fills. A mask may cut all outside the middle 80%. */
  readonly fill: number;
  readonly purpose: "any" | "maskable" | "apple";
}

export const ICONS: readonly Icon[] = [
  { file: "icon-192.png", size: 192, fill: 1, purpose: "any" },
  { file: "icon-512.png", size: 512, fill: 1, purpose: "any" },
  { file: "icon-maskable.png", size: 512, fill: 0.75, purpose: "maskable" },
  { file: "apple-touch-icon.png", size: 180, fill: 1, purpose: "apple" },
];

const EMBLEM = `<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 64 64">
  <path d="M9 20v-7a4 4 0 0 1 4-4h5M46 9h5a4 4 0 0 1 4 4v7M55 44v7a4 4 0 0 1-4 4h-5M18 55h-5a4 4 0 0 1-4-4v-7"
    fill="none" stroke="#f2c14e" stroke-width="3" stroke-linecap="round"/>
  <rect x="19" y="17" width="26" height="33" rx="4" fill="#d9a03a"/>
  <rect x="19" y="14" width="26" height="33" rx="4" fill="${FACE_COLOUR}"/>
  <path d="M25 26h14l-1.5 8h-11zM32 20v21" fill="none" stroke="#c0262d" stroke-width="3"
    stroke-linecap="round" stroke-linejoin="round"/>
</svg>`;

/** Colours nearer than this, in RGB, are hard to tell apart on a home screen. */
const ALIKE = 80;
/** The share of a logo's outline that may be like the colour behind it. */
const MOST_HIDDEN = 0.1;

/** The colours of a picture's visible pixels that lie beside transparent ones. */
async function outline(file: string): Promise<number[][]> {
  const { data, info } = await sharp(file)
    .resize(128, 128, { fit: "inside" })
    .toColourspace("srgb")
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const isClear = (at: number): boolean => data[at + 3] < 64;
  const colours = [];
  for (let at = 0; at < data.length; at += 4) {
    const neighbours = [-4, 4, -4 * info.width, 4 * info.width].map((step) => at + step);
    if (!isClear(at) && neighbours.some(isClear)) colours.push([...data.subarray(at, at + 3)]);
  }
  return colours;
}

/** The theme's colour, unless a transparent logo would vanish against it. */
async function colourBehind({ icon, theme_colour, background_colour }: Site): Promise<string> {
  const edge = icon ? await outline(icon) : [];
  const choices = [theme_colour, background_colour, "#ffffff", "#000000"];
  const hidden = choices.map((colour) => {
    const rgb = Buffer.from(colour.slice(1), "hex");
    const alike = edge.filter((pixel) => Math.hypot(...pixel.map((v, c) => v - rgb[c])) < ALIKE);
    return Math.max(alike.length, MOST_HIDDEN * edge.length);
  });
  return choices[hidden.indexOf(Math.min(...hidden))];
}

export async function drawIcon({ size, fill }: Icon, site: Site): Promise<Buffer> {
  const side = Math.round(size * fill);
  const picture = await sharp(site.icon ?? Buffer.from(EMBLEM))
    .autoOrient()
    .resize(side, side, { fit: "contain", background: "transparent" })
    .png()
    .toBuffer();
  return sharp({
    create: { width: size, height: size, channels: 3, background: await colourBehind(site) },
  })
    .composite([{ input: picture }])
    .png({ colours: site.icon ? 256 : 16, effort: 1, dither: 0, compressionLevel: 9 })
    .toBuffer();
}
