// The members of a Piena bundle that the loader uses; "The bundle" in the manual has all. Public domain (CC0).

/** A cell as [pie, na], or a pixel as [x, y]. */
export type Pair = number[];

/** [pie, na, level]: a cell has one place for each of its floors. */
export type Place = number[];

export type Grid = number[][];
export interface Box { pixel: Pair; size: Pair }

export interface Floor {
  cell?: Pair; level: number; storey: number; walk: number;
  corners?: number[]; exits?: Record<string, number>; doors?: Record<string, number>;
}

/** Where a teleport leads. */
export interface Target { cell?: Pair; level?: number; map?: string; folder?: string; object?: string | number }

/** An object or a hotspot. */
export interface Thing {
  id: number; name?: string; class?: string; role?: string; element?: string; character?: number; layer_id?: number;
  cell: Pair; level: number; footprint: Pair; at: Pair; pixel: Pair; center: Pair; blocks?: Place[];
  interactive: boolean; cells?: Pair[]; entrances?: { cell: Pair; level: number }[];
  events?: Record<string, string>; target?: Target; properties?: Record<string, any>;
}

/** A piece, a part of a tile, or a frame. */
export interface Art { sprite?: number; animation?: number; offset?: Pair; blend?: string }
export interface Frame extends Art { ms: number }
export interface Piece extends Art {
  pixel: Pair; depth?: number; order?: number; object?: number; hidden_in?: number[]; faded_in?: number[];
}

export interface Layer { cells?: Grid; reach?: number; pieces?: Piece[]; slices?: (Box & { file: string })[]; blend?: string }
export interface Chunk extends Box { file?: string; pieces?: number[] }
export interface Cellar { storey: number; flat_pieces: Piece[]; pieces: Piece[]; open_pieces: Piece[] }
export interface Room { storey: number; cells: Pair[]; building?: number; name?: string }

export interface Spawnable {
  element?: string; element_key: string; class?: string; character?: number; footprint: Pair; blocks?: Place[];
  pieces: (Art & { depth?: number })[]; properties?: Record<string, any>;
}

export interface Bundle {
  name: string; properties?: Record<string, any>;
  picture: { size: Pair; origin: Pair; vertical: string; art?: Box };
  grid: { cell: Pair; rise: number; stagger: string; shifted?: string; first: Pair; row_step: number };
  walk: Grid; ground_walk: Grid; floor: Grid; elevation: Grid; cost?: Grid; step_height: number;
  walk_values: { open: number; blocked: number; see_through: number; hidden: number };
  floors: Floor[]; ground_floors: Floor[]; rooms: Room[];
  doors: { object: number; locked: boolean; opened_by?: string }[];
  levers: { object: number; opens: number[] }[];
  start: { cell: Pair; level: number; facing: string; character?: number };
  objects: Thing[]; hotspots: Thing[]; spawnable: Spawnable[];
  layers: { id: number; level?: number; offset?: Pair }[];
  below: Layer[]; pieces: Piece[]; above: Layer[]; open_pieces: Piece[]; cellars: Cellar[]; chunks?: Chunk[];
  tiles: { parts: Art[] }[]; animations: Frame[][];
  characters: { name?: string; directions: Record<string, Frame[]> }[];
  sprites: { atlas: number; rect: number[] }[]; atlases: { file: string; size: Pair }[];
}
