/** The scoring engine's inputs and results. Tiles are mpsz: `3p`, `0m` (a red five), `123m11z`. */

export type Wind = "E" | "S" | "W" | "N";

export type Flag =
  | "riichi"
  | "double-riichi"
  | "ippatsu"
  | "rinshan"
  | "chankan"
  | "haitei"
  | "houtei"
  | "tenhou"
  | "chiihou"
  | "renhou"
  | "open-riichi";

export interface Meld {
  readonly kind: "chi" | "pon" | "kan" | "ankan";
  readonly tiles: string;
}

/** A hand record. What is left out is empty, zero, a ron, seat `S` and round `E`. */
export interface Hand {
  /** The concealed tiles with the winning tile. */
  readonly hand: string;
  readonly win?: string | null;
  readonly melds?: readonly Meld[];
  readonly tsumo?: boolean;
  readonly seat?: Wind;
  readonly round?: Wind;
  /** Indicators, not the tiles that they point to. */
  readonly dora?: string;
  readonly ura?: string;
  readonly flags?: readonly Flag[];
  readonly honba?: number;
  readonly sticks?: number;
  readonly kita?: number;
}

/** Every named option. `scoring/mjscoring/data/options.json` gives the values that each may take. */
export interface Rules {
  readonly players: 3 | 4;
  readonly red_man: number;
  readonly red_pin: number;
  readonly red_sou: number;
  readonly open_tanyao: boolean;
  readonly ippatsu: boolean;
  readonly ura_dora: boolean;
  readonly kan_dora: boolean;
  /** 4 han 30 fu and 3 han 60 fu round up to mangan. */
  readonly kiriage: boolean;
  /** 13 han or more: a sanbaiman, one yakuman, or a yakuman for every 13. */
  readonly counted_yakuman: "sanbaiman" | "single" | "multiple";
  readonly double_yakuman: boolean;
  readonly stack_yakuman: boolean;
  /** A dealer's dealt win takes the best wait. */
  readonly dealt_best_wait: boolean;
  readonly double_wind_fu: 2 | 4;
  /** Rinshan keeps the 2 fu for tsumo. */
  readonly rinshan_fu: boolean;
  readonly renhou: "none" | "mangan" | "yakuman";
  /** Dora do not count towards it. */
  readonly least_han: "one" | "two" | "two-from-five-honba";
  readonly open_riichi: boolean;
  /** With three players, north is a value tile for everyone. */
  readonly north_value: boolean;

  readonly honba_value: number;
  /** With three players the absent player's share of a tsumo is lost, not split. */
  readonly tsumo_loss: boolean;
  /** The liable player answers for nothing, for that yakuman only, or for the whole hand. */
  readonly liability: "none" | "yakuman" | "whole";
  readonly liability_suukantsu: boolean;
  /** Who pays the honba of a ron with liability. */
  readonly liability_honba: "liable" | "discarder";
  /** The first winner only; two, while three abort the deal; or all. */
  readonly multiple_ron: "first" | "double" | "all";
  readonly multiple_ron_honba: "first" | "all";
  /** All sticks go to the first winner, or each winner takes back their own. */
  readonly multiple_ron_sticks: "first" | "own";
  readonly noten_payment: number;
  readonly nagashi_mangan: boolean;
  /** A reverse mangan at once, or `chombo_penalty` off the result after uma. */
  readonly chombo: "mangan" | "penalty";
  readonly chombo_penalty: number;

  readonly length: "east" | "south";
  readonly start_points: number;
  readonly return_points: number;
  /** What someone must have for the game to end without extension. */
  readonly goal_points: number;
  /** By place, in thousands, with at most one decimal. */
  readonly uma: readonly number[];
  /** Uma for when one, two or three players have `return_points`. Empty: always `uma`. */
  readonly floating_uma: readonly (readonly number[])[];
  /** Results are whole numbers. */
  readonly rounded: boolean;
  readonly busting: boolean;
  readonly extension: boolean;
  readonly dealer_repeats: "tenpai" | "win" | "never";
  readonly dealer_stop: boolean;
  /** With `dealer_stop`, the dealer chooses whether to stop. */
  readonly dealer_stop_choice: boolean;
  readonly abortive_draws: boolean;
  readonly ties: "seat" | "shared";
  /** Players tied for first split the sum of the sticks, or with `first-by-stick` each stick. */
  readonly leftover_sticks: "first" | "first-by-stick" | "lost";
  /** In thousands, from each player without a win to those with one. */
  readonly yakitori: number;
  /** In thousands, from a player below zero to those whom that player paid in the last deal. */
  readonly bust_penalty: number;
}

export type Preset =
  "tenhou" | "majsoul" | "mleague" | "wrc" | "ema" | "jpml-a" | "tenhou-sanma" | "majsoul-sanma";

/** House rules, as they are stored: a preset and the options that differ from it. */
export interface RuleChoice {
  readonly preset: Preset;
  readonly options: Partial<Rules>;
}

/** What a settings form needs to know about an option. */
export type OptionSpec = { readonly group: "hand" | "payment" | "game" } & (
  | { readonly type: "boolean" }
  | { readonly type: "choice"; readonly choices: readonly (string | number)[] }
  | { readonly type: "integer"; readonly min: number; readonly max: number; readonly step: number }
  | { readonly type: "uma" }
  | { readonly type: "uma-table" }
);

export type YakuId =
  | Flag
  | "menzen-tsumo"
  | "pinfu"
  | "tanyao"
  | "iipeikou"
  | "haku"
  | "hatsu"
  | "chun"
  | "seat-wind"
  | "round-wind"
  | "north"
  | "chiitoitsu"
  | "chanta"
  | "ittsu"
  | "sanshoku"
  | "sanshoku-doukou"
  | "sankantsu"
  | "toitoi"
  | "sanankou"
  | "shousangen"
  | "honroutou"
  | "ryanpeikou"
  | "junchan"
  | "honitsu"
  | "chinitsu"
  | "daisangen"
  | "suuankou"
  | "suuankou-tanki"
  | "tsuuiisou"
  | "ryuuiisou"
  | "chinroutou"
  | "chuuren"
  | "junsei-chuuren"
  | "kokushi"
  | "kokushi-13"
  | "daisuushii"
  | "shousuushii"
  | "suukantsu"
  | "dora"
  | "ura-dora"
  | "aka-dora"
  | "kita";

export type FuReason =
  | "base"
  | "chiitoitsu"
  | "closed-ron"
  | "tsumo"
  | "open-triplet"
  | "closed-triplet"
  | "open-kan"
  | "closed-kan"
  | "value-pair"
  | "kanchan"
  | "penchan"
  | "tanki"
  | "open-pinfu";

export interface FuLine {
  readonly reason: FuReason;
  readonly fu: number;
  /** The set, pair or wait that earns it; empty for the other reasons. */
  readonly tiles: string;
}

export type WaitKind = "ryanmen" | "kanchan" | "penchan" | "shanpon" | "tanki";

export type Limit = "mangan" | "haneman" | "baiman" | "sanbaiman" | "counted-yakuman" | "yakuman";

/** A hand's worth. A true yakuman has `han` and `fu` 0; a counted one has `yakuman` 0. */
export interface Value {
  readonly han: number;
  readonly fu: number;
  readonly yakuman: number;
}

/** What each payer hands over; 0 where there is no such payer. */
export interface Shares {
  readonly discarder: number;
  readonly dealer: number;
  /** Each non-dealer. */
  readonly others: number;
}

export interface Payment {
  readonly limit: Limit | null;
  /** For the hand alone. */
  readonly shares: Shares;
  readonly sharesWithHonba: Shares;
  /** What the winner receives for the hand. */
  readonly points: number;
  /** With honba and sticks. */
  readonly total: number;
}

export interface Score extends Value, Payment {
  readonly error?: undefined;
  /** Han, or for a yakuman its multiple, in the order in which they are called. */
  readonly yaku: readonly { readonly id: YakuId; readonly value: number }[];
  readonly wait: WaitKind;
  /** Before rounding up to `fu`. Empty for a true yakuman. */
  readonly fuLines: readonly FuLine[];
  /** How many of the yakuman another player can be liable for. */
  readonly liableYakuman: number;
}

export type ErrorCode =
  | "tile-count"
  | "too-many-copies"
  | "bad-meld"
  | "tile-not-in-rules"
  | "not-winning"
  | "no-yaku"
  | "impossible-conditions";

/** `scoring/mjscoring/data/refusals.json` gives each one's code and its sentence. */
export type Detail =
  | "too-few-tiles"
  | "too-many-tiles"
  | "too-many-melds"
  | "not-a-set"
  | "chi-with-three-players"
  | "no-such-tile"
  | "removed-tile"
  | "fifth-copy"
  | "too-many-red"
  | "too-many-plain"
  | "no-shape"
  | "no-yaku"
  | "only-dora"
  | "open-tanyao"
  | "too-few-han"
  | "win-missing"
  | "win-not-in-hand"
  | "needs-riichi"
  | "needs-closed"
  | "needs-tsumo"
  | "needs-ron"
  | "needs-kan"
  | "needs-dealer"
  | "needs-non-dealer"
  | "needs-no-calls"
  | "exclusive"
  | "robbed-tile-seen"
  | "too-many-indicators"
  | "kita-with-four-players"
  | "north-seat";

export interface Refusal {
  readonly error: ErrorCode;
  readonly detail: Detail;
  /** The tiles at fault, or "". */
  readonly tiles: string;
  /** The flags at fault. */
  readonly flags: readonly Flag[];
  /** How many there are and how many there may be, where the detail is about a number. */
  readonly count: number;
  readonly allowed: number;
}

export interface Wait {
  readonly tile: string;
  /** Copies that are not in the hand, its melds, its norths or the indicators. */
  readonly left: number;
  readonly ron: Score | Refusal;
  readonly tsumo: Score | Refusal;
}

export interface Waits {
  readonly error?: undefined;
  /** 0 when the hand is ready. */
  readonly shanten: number;
  readonly waits: readonly Wait[];
}

/** Players are numbered from 0, the first dealer. */
export interface Win extends Value {
  readonly winner: number;
  /** The discarder; null for a tsumo. */
  readonly from: number | null;
  readonly liable?: number | null;
  /** How many of the yakuman the liability is for; 1 if left out. */
  readonly liable_yakuman?: number;
}

export interface Draw {
  readonly kind: "exhaustive" | "abortive" | "nagashi";
  readonly tenpai?: readonly number[];
  readonly nagashi?: readonly number[];
}

/** How a deal ended: by exactly one of `wins`, `draw` and `chombo`. */
export interface Outcome {
  /** Those whose stick was really paid. */
  readonly riichi?: readonly number[];
  readonly wins?: readonly Win[];
  readonly draw?: Draw | null;
  readonly chombo?: readonly number[];
}

/** The table before a deal. */
export interface Stakes {
  readonly dealer: number;
  readonly honba: number;
  readonly sticks: number;
}

export interface Settlement {
  /** Each player's change of points, riichi sticks included. */
  readonly changes: readonly number[];
  /** Sticks left on the table. */
  readonly sticks: number;
  /** Those who are paid, in turn from the discarder. Empty where three rons abort the deal. */
  readonly winners: readonly number[];
}
