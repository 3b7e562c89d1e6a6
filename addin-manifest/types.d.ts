// What the server's API returns. docs/api.md describes each field.

/** `offset` counts code points, and a "\n" that ends `delete` is the paragraph's mark. */
interface Edit {
  paragraph: number;
  offset: number;
  delete: string;
  insert: string;
  /** The paragraph and offset of a later line, which moves here. */
  move_from?: [number, number];
}

interface Place {
  story: "body" | "textbox" | "footnote" | "endnote";
  paragraph: number;
  offset: number;
}

interface Sides {
  before: string;
  after: string;
}

interface Suggestion {
  id: number;
  kind: "join" | "move" | "furniture" | "prefix" | "space" | "hyphen";
  place: Place;
  context: Sides;
  /** The context as it is shown. The client adds it. */
  excerpt: Sides;
  edits: Edit[];
  reason: string;
  reasons: string[];
  doubts: string[];
  confidence: number;
  sure: boolean;
  needs: number[];
  page?: number | null;
}

interface Notice {
  code: string;
  place: Place;
  context: Sides;
  excerpt: Sides;
  message: string;
  page?: number | null;
}

interface SourceParagraph {
  story: Place["story"];
  text: string;
  /** Someone's tracked change has deleted its mark. */
  joined?: boolean;
}

interface Limits {
  upload_bytes: number;
  retention_seconds: number;
  context_characters: number;
  lexicon: boolean;
  suffixes: string[];
  ocr: boolean;
}

interface JobOptions {
  encoding?: string;
  reflow?: boolean;
  pages?: string;
  password?: string;
}

interface Job {
  id: string;
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  error: { code: string; message: string } | null;
  options: { threshold: number };
  summary: { suffix: string };
}

/** A finished job: what was found, and the text that it was found in. */
interface Findings {
  job: string;
  suggestions: Suggestion[];
  notices: Notice[];
  paragraphs: SourceParagraph[];
  threshold: number;
  /** Of the repaired file. */
  suffix: string;
}

interface CopyOptions {
  /** `null` for the sure suggestions. */
  only: number[] | null;
  accept?: boolean;
  as_docx?: boolean;
}

/** A term of the lexicon. */
interface Match {
  term: string;
  definition: string;
}

/** Indents and spacing in points, and the alignment. */
type LayoutValues = Partial<
  Record<"left" | "first_line" | "right" | "before" | "after" | "alignment", number | string>
>;
type MarkKind = "plain" | "list";

/** How the joined lines that end with `last` get their settings. */
interface Joint {
  last: number;
  changes: { paragraph: number; old: LayoutValues; new: LayoutValues }[];
  final: LayoutValues;
  new_mark: { kind: MarkKind; xml: string } | null;
}

/** Paragraphs `first` to `last`, which no other passage's suggestions touch. */
interface Passage {
  first: number;
  last: number;
  suggestions: number[];
  joints: Joint[];
}

interface Plan {
  passages: Passage[];
  changed: number[];
  unsettable: number[];
  /** A new mark's paragraph goes between the two parts of this Flat OPC. */
  package: [string, string] | null;
  placeholder: string;
}

interface Verdict {
  tracked: boolean;
  text: boolean;
  settings: boolean;
  added: number;
}

/** What the server can be asked about the document as Word now holds it. */
interface WordQuestions {
  plan: { question: { only: number[]; marks: MarkKind[] }; answer: Plan };
  comparison: { question: { only: number[]; stretches: number[][] }; answer: { verdicts: Verdict[] } };
  difference: { question: { only: number[] }; answer: { difference: string | null } };
}

// What the pane and the page hold.

interface Result {
  findings: Findings;
  choices: import("./pane/common/choices.js").Choices;
}

/** The user's choices, by keys that outlast a new check. */
interface Ticks {
  line: number | null;
  single: Record<string, boolean>;
  together: Record<string, boolean>;
}

/** The first block in view, and how far its top is below that of the view. */
interface ScrollPosition {
  block?: number;
  top?: number;
}

interface ViewState {
  tab?: number;
  list?: ScrollPosition;
  text?: ScrollPosition;
  /** On a narrow page, whether the list shows instead of the text. */
  listing?: boolean;
}

interface Point {
  paragraph: number;
  offset: number;
}

interface ReviewRecord {
  name: string;
  /** Empty while the server has none. */
  job: string;
  options: JobOptions;
  view: ViewState;
  ticks?: Ticks;
  pasted?: string;
  /** Only in the pane. `span` is what was selected. */
  word?: { bodyOnly: boolean; selectionOnly: boolean; revised?: boolean; span?: { from: Point; to: Point } };
}
