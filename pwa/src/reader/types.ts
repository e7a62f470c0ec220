/** What the reader reports. Tiles are mpsz names such as `3p` and `0m`. */

export type Point = readonly [x: number, y: number];

export interface Alternative {
  readonly tile: string;
  readonly probability: number;
}

export interface ReadTile {
  readonly tile: string;
  /** `[x, y, w, h]` in the upright frame. */
  readonly box: readonly [number, number, number, number];
  /** The face's outline, clockwise. */
  readonly corners: readonly Point[];
  readonly confidence: number;
  readonly role: "hand" | "meld" | "indicator" | "north" | "clutter";
  /** Index into `Reading.melds`, for the role `meld`. */
  readonly meld: number | null;
  /** It lies sideways to its row. */
  readonly turned: boolean;
  readonly winning: boolean;
  /** It is unclear, or was changed to fit the rules. */
  readonly doubtful: boolean;
  /** The likeliest other tiles, best first. */
  readonly alternatives: readonly Alternative[];
}

export interface ReadMeld {
  readonly kind: "chi" | "pon" | "kan" | "ankan";
  readonly tiles: string;
}

/** The part of a reading that may be wrong: `call` is which tiles are melds, `colour` a five's. */
export type Doubt = "unclear" | "covered" | "colour" | "call" | "count" | "cut-off";

/** Why a reading is not sure. `steady` is live only: more frames are needed. */
export type Hint = Doubt | "no-tiles" | "closer" | "light" | "steady";

/** The face-up tiles of a dead wall, in the order in which they lie. */
export interface Indicators {
  readonly dora: string;
  readonly probability: number;
  readonly sure: boolean;
  readonly tiles: readonly ReadTile[];
}

export interface Reading {
  /** The concealed tiles with the winning tile. Empty if the picture shows no hand. */
  readonly hand: string;
  readonly melds: readonly ReadMeld[];
  readonly win: string | null;
  /** Tiles that could be dora indicators. `sure` says nothing about them. */
  readonly dora: string;
  /** How many tiles could be extracted norths. `sure` says nothing about them. */
  readonly kita: number;
  /** That the tiles of `hand` and `melds`, and which are called, are all right. */
  readonly probability: number;
  /** The probability has reached the threshold of the models folder. */
  readonly sure: boolean;
  /** The most useful first; empty when sure. */
  readonly hints: readonly Hint[];
  /** The face-up tiles of `hand` and `melds`, in the order in which they lie. */
  readonly tiles: readonly ReadTile[];
  /** The other face-up tiles that were read. */
  readonly others: readonly ReadTile[];
}
