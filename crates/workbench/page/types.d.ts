// What the program sends. The Rust types of the same names have the details.

type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
type Interval = [number | null, number | null];
type Answer = "yes" | "no" | "unknown";
type Among = "Individuals" | "Classes";

type Square = { id: number; text: string; tone: number | null };
type Total = { heading: string; numbers: number[] };
type Totals = { people: string[]; are_rows: boolean; by_person: Total[]; by_day: Total[] };
type Grid = {
  title: string;
  columns: string[];
  weekends: boolean[];
  rows: { heading: string; squares: (Square | null)[] }[];
  totals: Totals | null;
};

type Fact = { depth: number; key: string; value: string };
type Portrait = { name: string; iri: string; description: string | null; facts: Fact[]; all_facts: Fact[] };
type Picture = { nodes: unknown[]; sentences: string[]; changes: string[] };
type Box = { lines: string[]; x: number; y: number; width: number; height: number };
type Diagram = { width: number; height: number; boxes: Box[]; links: [number, number, number][] };
type Subset = { name: string; so_far: string };
type Card = { prompt: string } & (
  | { kind: "assignment"; grids: Grid[]; can_point: boolean }
  | { kind: "limits"; text: string; remark: string | null; subsets: Subset[]; objection: string | null }
  | { kind: "sentence"; text: string; can_wish: boolean }
  | { kind: "instance"; picture: Picture }
  | { kind: "thing"; portrait: Portrait }
  | { kind: "waiting" | "end" }
);
type Past = { number: number; question: string; answer: Answer; marked: string | null; is_wish: boolean; can_wish: boolean };
type Importance = { name: string; weight: number; is_default: boolean };
type Scene = {
  card: Card;
  is_check: boolean;
  left: number;
  history: Past[];
  model: string[];
  caveats: string[];
  can_name: boolean;
  notice: string | null;
};
type Shown = { serial: number | null; scene: Scene | null; diagram: Diagram | null; has_rules: boolean; importances: Importance[] };
type Reply = { action: string } & Record<string, unknown>;

type Place = "known" | "confirmed" | "presumed" | "uncertain" | "wish" | "share" | "dropped";
type Listed = {
  place: Place;
  statement: string;
  sentence: string;
  rests_on: string;
  limits: Interval | null;
  weight: number | null;
  people: string[];
};
type Rules = { rules: Listed[]; caveats: string[]; people: string[]; shifts: string[]; time_off: string | null; has_rows: boolean };
type Edit = {
  old?: { place: Place; statement: string; only_for?: string | null };
  new?: { form: string } & Record<string, unknown>;
  weight?: number | null;
};

type FileEntry = { path: string; is_sheet: boolean };
type Job = {
  name: string;
  kind: "rules" | "class";
  stage: "new" | "under_way" | "taught";
  has_config: boolean;
  has_model: boolean;
  rosters: string[];
  changed: number;
};
type Overview = { folder: string; jobs: Job[]; files: FileEntry[]; largest_upload: number };
type Numbers = { name: string; is_by_person: boolean; numbers: Record<string, number> };
type Corrections = { people: string[]; codes: string[]; leave: string[] | null; data: Numbers[] };
type Understanding = Corrections & { account: string[]; solutions: number; first: Grid[]; days: string[] };
type Counted = { name: string; iri: string; count: number };
type Census = { individuals: number; classes: number; largest: Counted[]; among: Among; properties: Counted[]; unused: string | null };
type Match = { name: string; iri: string; description: string | null };

type Period = { start: string | null; days: string[]; people: string[]; leavers: string[] };
type OpenLimit = { text: string; limits: Interval | null };
type Started = { id: string; notes: string[] } | { open: OpenLimit[] };
type Breach = { text: string; cells: number[] };
type RosterView = {
  grids: Grid[];
  choices: Square[][];
  pinned: number[];
  requests: Record<number, string>;
  breaches: Breach[];
  unmet: { text: string; cost: number }[];
  absent: { person: string; days: string }[];
  excused: string[];
  blanks: number;
  can_undo: boolean;
  period: Period | null;
  follows: string | null;
  is_behind: boolean;
  reservations: string[];
};
type Outcome = { clash?: string[]; cost?: number; bound?: number; optimal?: boolean; changes?: string[]; excused?: string[]; notes?: string[] };
type Searched = { outcome: Outcome; changed: number[]; view: RosterView };

type Rival = { manchester: string; covers: number; differs_on: { name: string; covered: boolean }[] };
type ClassView = {
  expression: string;
  is_finished: boolean;
  members: number;
  things: number | null;
  language: string;
  rivals: Rival[];
  caveats: string[];
};
type Members = { total: number; listed: { name: string; iri: string }[] };
type Reason = { subject: string; concept: string; holds: boolean; statements: string[]; absent: string | null; caveats: string[]; parts: Reason[] };

/** The result of each call. */
type Results = {
  overview: Overview;
  job: Job;
  importances: Importance[];
  understand_sheets: Understanding;
  start_rules: null;
  start_revision: null;
  understand_ontology: Census;
  search: Match[];
  start_class: null;
  finish: string | null;
  rules: Rules;
  edit_rule: null;
  next_period: Period | null;
  start_roster: Started;
  roster: RosterView;
  discard_roster: null;
  mark: RosterView;
  solve: Searched;
  class: ClassView;
  members: Members;
  why: Reason;
  change_language: null;
};
