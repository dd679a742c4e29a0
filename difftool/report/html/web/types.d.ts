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
}

/** What the overview says of a group of findings. */
interface Folded {
  /** It costs too little to get more than a line. */
  brief: boolean;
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
  name: string;
  scope: string;
  status: string;
  summary?: string;
  /** Its percentage of a sampled run. */
  heat?: number;
  notes: string[];
  findings: Finding[];
  code: DiffLine[];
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
  inlining: DiffLine[];
}

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | undefined>;
