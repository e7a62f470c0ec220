/** The standings as a picture for a chat. */

import type { Season } from "../../table";
import { isLight } from "../shell/colour";
import { signed, t } from "../text";
import { meanName } from "./SeasonTables";

const WIDTH = 1080;
const ROW = 72;
/** iOS draws nothing on a canvas of over 16.7 million pixels. */
const MOST_ROWS = 200;
const MARGIN = 40;
/** Each column's edge and width. Only the names, in the second, are set from the left. */
const COLUMNS = [
  [90, 70],
  [120, 330],
  [550, 90],
  [750, 180],
  [880, 110],
  [WIDTH - MARGIN, 145],
];

export function standingsPicture({ players }: Season, caption: string): Promise<Blob> {
  const rows = players.slice(0, MOST_ROWS);
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: WIDTH, height: (rows.length + 3) * ROW });
  const pen = canvas.getContext("2d")!;
  const { fontFamily } = getComputedStyle(document.body);
  const fill = (colour: string, row: number, count: number) => {
    pen.fillStyle = colour;
    pen.fillRect(0, row * ROW, WIDTH, count * ROW);
  };
  const style = (colour: string, font: string) =>
    Object.assign(pen, { fillStyle: colour, font: `${font} ${fontFamily}` });
  const write = (cells: readonly (string | number)[], row: number) =>
    cells.forEach((cell, at) => {
      const [edge, width] = COLUMNS[at];
      pen.textAlign = at === 1 ? "left" : "right";
      pen.fillText(String(cell), edge, (row + 0.66) * ROW, width);
    });

  fill("#fff", 0, rows.length + 3);
  fill(SITE.theme_colour, 0, 2);
  const onBrand = isLight(SITE.theme_colour) ? "#000" : "#fff";
  style(onBrand, "bold 44px");
  pen.fillText(`${SITE.name} · ${t.club.standings}`, MARGIN, 0.9 * ROW, WIDTH - 2 * MARGIN);
  style(onBrand, "30px");
  pen.fillText(caption, MARGIN, 1.6 * ROW, WIDTH - 2 * MARGIN);
  const { columns } = t.club;
  style("#565f59", "26px");
  write(["", t.game.columns.player, columns.games, columns.places, columns.mean, columns.total], 2);
  rows.forEach(({ rank, name, games, places, mean, total }, at) => {
    if (at % 2 === 0) fill("#f6f3ea", at + 3, 1);
    style("#1c2420", rank === 1 ? "bold 34px" : "34px");
    write([rank, name, games, places.join("-"), meanName(mean), signed(total)], at + 3);
  });
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(blob!)));
}
