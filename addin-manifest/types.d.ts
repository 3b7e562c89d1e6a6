// What the server's API returns. docs/api.md describes each field.

/** `offset` counts code points, and a "\n" that ends `delete` is the paragraph's mark. */
interface Edit {
  paragraph: number;
  offset: number;
  delete: string;
  insert: string;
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
  kind: "join" | "furniture" | "space";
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
}

interface Notice {
  code: string;
  place: Place;
  context: Sides;
  excerpt: Sides;
  message: string;
}

interface Merge {
  first: number;
  last: number;
  model: number;
  layout: { left: number; first_line: number; right: number; after: number; line_height: number };
}

interface SourceParagraph {
  story: Place["story"];
  text: string;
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
  only: number[];
  accept?: boolean;
  as_docx?: boolean;
}

/** A term of the lexicon. */
interface Match {
  term: string;
  definition: string;
}
