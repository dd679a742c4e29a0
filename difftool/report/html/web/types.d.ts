// The JSON in the page, as document.c and html.c write it. An index is -1 where there is nothing.

type Severity = "regression" | "warning" | "accepted" | "improvement";
type Change = " " | "~" | "#" | "!" | "-" | "+";
/** The old side, or the new. */
type SideIndex = 0 | 1;

interface DiffLine {
  kind: " " | "-" | "+" | "@";
  text: string;
  line?: number;
  marked?: boolean;
  heat?: number;
}

/** A call whose fate changed has two lines, and the second replaces the first. */
interface CallLine extends DiffLine {
  /** A report of an earlier release has neither of these. */
  callee: string | null;
  fate: "inlined" | "intrinsic" | "called" | "unreached" | null;
  replaces?: boolean;
}

/** Only an explanation's have more than their text. */
interface Note {
  text: string;
  topic?: string;
  depth?: number;
  file?: string;
  line?: number;
}

/** What the overview says of a group of findings. */
interface Folded {
  /** It costs too little to get more than a line. */
  brief: boolean;
  /** Its case's time, its samples and its estimated work: as shown, and to sort by. */
  costs: [text: string, figure: number][];
  sequels: string[];
  others: string;
  causes: string[];
  cost: string | null;
  mend: string | null;
}

interface Finding {
  /** Those that the overview shows as one share it. It is also their rank. */
  group: number;
  /** Only on the one that stands for its group. */
  folded?: Folded;
  rule: string;
  severity: Severity;
  message: string;
  /** Why it is only a warning. */
  proviso?: string;
  subject: string | null;
  file: string;
  line: number;
  /** The percentage of perfasm's samples that fell there. */
  heat?: number;
  causes: string[];
  caused_by: number | null;
  mend: string | null;
  accepted: string | null;
  source: DiffLine[];
  /** Only from a report that has no views. */
  code: DiffLine[];
}

interface Method {
  /** "com.acme.Mixer::mix" */
  name: string;
  /** "(int[])" */
  parameters: string;
  /** "([I)V" */
  descriptor: string;
  osr?: boolean;
  /** Its case and JDK, or its step of a bisection, in words. */
  scope: string;
  case?: string | null;
  release?: number;
  /** How many earlier ones have all of the above in common with it. The script counts them. */
  namesake?: number;
  status: string;
  /** In an explanation: its place in the table, from 1, and its figures there. */
  rank?: number;
  tallies?: number[];
  summary?: string;
  /** Its percentage of a sampled run. */
  heat?: number;
  notes: Note[];
  findings: Finding[];
  code: DiffLine[];
}

interface Placed {
  method: Method;
  finding: Finding;
}

interface Timed {
  scope: string;
  /** "2.4 times slower (2.3 to 2.5)" */
  figure: string;
  result: "slower" | "faster" | "same" | "unclear";
  ratio: number;
  low: number;
  high: number;
}

interface MatrixRow {
  /** The method, and then one for each JDK. */
  cells: string[];
  /** For each JDK, against the one before it. */
  trends?: ("worse" | "better" | "same")[];
}

interface PlaceRow {
  heat?: number;
  title: string;
  remark: string;
  /** With its signature, if the place is C2's code. */
  method?: string;
}

/** Where the time of one sampled run went. */
interface Places {
  heading: string;
  scope: string;
  rows: PlaceRow[];
}

interface PageData {
  headline: string;
  tone: "pass" | "fail" | "unknown" | "plain";
  lines: string[];
  problems: string[];
  notes: string[];
  how_to_accept?: string | null;
  /** The first row is the heading. */
  table?: MatrixRow[];
  places?: Places[];
  timings?: Timed[];
  /** Only in an explanation: the headings of the methods' tallies, and what ranks them. */
  tallies?: string[];
  criterion?: string;
  methods: Method[];
  /** By architecture, and then by mnemonic. */
  meanings: Record<string, Record<string, string | null>>;
}

type Block = [
  label: string,
  title: string,
  row: number,
  cold: boolean,
  moved: boolean,
  next: number[],
];
type JavaLine = [file: string, number: number, text: string | null];
type Cell = [text: string, block: number, target: number, line: number, heat?: number];
type Row = [change: Change, marked: boolean, before: Cell | null, after: Cell | null];
type Fold = [row: number, count: number, summary: string];

interface CodeSide {
  blocks: Block[];
  lines: JavaLine[];
}

interface CodeView {
  title: string;
  arch: string;
  old: CodeSide;
  new: CodeSide;
  rows: Row[];
  folds: Fold[];
}

/** Method 3's is in the element #code3, compressed. */
interface Detail {
  findings: (CodeView | null)[];
  bodies: CodeView[];
  inlining: CallLine[];
}

/** What an address leads to. Without a method, that is the overview. */
interface Destination {
  method?: Method;
  finding?: Finding;
  tab?: string | null;
  /** For what it names and the report lacks. */
  apology?: string;
}

/** The state of an entry in the browser's history. */
interface Remembered {
  visit?: number;
  scroll?: number;
  search?: string;
  tag?: string;
  sortedBy?: string;
  isReversed?: boolean;
}

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;
