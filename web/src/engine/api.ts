// The JSON of the Rust `api`, as far as the workbench uses it.

export interface Sampling {
  seed?: number;
  samples?: number;
  precision?: number;
}

export interface Comparison {
  rules: string[];
  party?: string;
  module?: string;
  sampling: Sampling;
}

/** A fight of a scenario: `party` is the scenario's file, and `foes` the name of the fight. */
export interface Fight {
  party: string;
  foes: string;
  sampling?: Sampling;
}

export type Request =
  | { compare: Comparison }
  | { report: Comparison }
  | { causes: { fight: Fight; variant: string } }
  | { narrate: { fight: Fight; which: string; variant: string } }
  | { party: { file: string; rules: string } }
  | { import: { file: string; rules?: string } }
  | { outline: Record<string, never> }
  | { lint: { rules: string } }
  | { list: { topics: string[]; rules?: string } }
  | { schema: { kind: "rules" } };

/** A request, and the files that it may read. */
export interface Job {
  request: Request;
  files: Record<string, string | Uint8Array>;
}

/** An error or a warning. Lines count from 1, and columns from 0. */
export interface Problem {
  message: string;
  help: string[];
  span: { file: string; line: number; start: number; end: number } | null;
}

export interface Page {
  title: string;
  /** A whole HTML file. */
  html: string;
}

/** A figure of one fight under one set of rules, in words. */
export interface FightFigure {
  case: string;
  variant: string;
  title: string;
  label: string;
  value: string;
  margin: string;
  change: string | null;
}

export interface Report {
  name: string;
  page: Page;
  chat: string | null;
  /** A whole HTML file. */
  handout: string | null;
  /** A scenario file that plays the report's fights. */
  replay: string | null;
  fights: FightFigure[];
  data: unknown;
}

export interface Logs {
  logs: { title: string; lines: string[]; notes: string[] }[];
}

export interface Pages {
  pages: Page[];
  notes: string[];
}

export interface Problems {
  errors: Problem[];
  warnings: Problem[];
}

export interface Rule {
  id: string;
  kind: "simulated" | "calculated" | "table talk";
  default: boolean;
  says: string;
  parameters: Record<string, string | null>;
}

export interface RuleDocument {
  name: string;
  title: string;
  about: string;
  game: string;
  rules: Rule[];
}

export interface Outline {
  documents: RuleDocument[];
}

export interface Listings {
  listings: Record<string, Record<string, string>[]>;
}

export interface SchemaTable {
  properties?: Record<string, { description?: string }>;
}

export interface Schema {
  schema: SchemaTable & { definitions: Record<string, SchemaTable> };
}

export interface StatBlock {
  name: string;
  room: string | null;
  count: number | null;
  ac: number;
  hd: string | null;
  hp: string;
  hp_listed: number[];
  thac0: number | null;
  attacks: string[];
  special: string[];
  readings: { message: string }[];
}

export interface Imported {
  import: { creatures: StatBlock[]; skipped: { line: number; name: string; reason: string }[] };
  notes: string[];
  party: { text: string } | null;
}
