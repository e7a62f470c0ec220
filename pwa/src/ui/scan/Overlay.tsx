import sprite from "virtual:sprite";

import { centre, quarterTurns, type Box } from "../../camera/geometry";
import type { Reading, ReadTile } from "../../reader/types";
import { SPRITE_COLUMNS, SPRITE_ROWS, spriteCell } from "../sprite";

export function faceWidth({ corners: [a, b, c] }: ReadTile): number {
  return Math.min(Math.hypot(a[0] - b[0], a[1] - b[1]), Math.hypot(b[0] - c[0], b[1] - c[1]));
}

interface FloatingProps {
  tile: string;
  box: Box;
  turns: number;
  width: number;
  /** How far its top is above the real tile's centre. */
  lift?: number;
}

/** A tile's picture floats just above the real one, which stays visible to compare. */
export function FloatingTile({ tile, box, turns, width, lift = 6.8 }: FloatingProps) {
  const { column, row } = spriteCell(tile);
  // In these units a picture is 3 wide and 4 high, like a cell of the sprite.
  const place = `translate(${centre(box)}) rotate(${turns * 90}) scale(${width / 3.2})`;
  return (
    <g transform={place}>
      <svg x={-1.5} y={-lift} width={3} height={4} viewBox={`${column * 3} ${row * 4} 3 4`}>
        <image href={sprite} width={SPRITE_COLUMNS * 3} height={SPRITE_ROWS.length * 4} />
      </svg>
    </g>
  );
}

/** Its view box is the frame, so it is fitted to the screen exactly as the video is. */
export function Overlay({ reading, size }: { reading: Reading; size: string }) {
  const turns = quarterTurns(reading.tiles);
  const indicators = reading.others.filter(({ role }) => role === "indicator");
  const tiles = [...reading.tiles, ...indicators];
  const width = tiles.reduce((sum, tile) => sum + faceWidth(tile), 0) / tiles.length;
  return (
    <svg class="overlay" viewBox={`0 0 ${size}`} aria-hidden="true">
      {tiles.map((tile) => (
        <g class={tile.doubtful ? "doubtful" : ""}>
          <polygon points={tile.corners.join(" ")} />
          <FloatingTile tile={tile.tile} box={tile.box} turns={turns} width={width} />
        </g>
      ))}
    </svg>
  );
}
