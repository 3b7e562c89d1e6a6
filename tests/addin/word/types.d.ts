type Primitive = string | number | boolean;

/** Members of Office.js's `Real`, with the real parameters and value types. Objects returned are stand-ins in turn. */
type StandIn<Real, Name extends keyof Real> = {
  [Each in Name]: Real[Each] extends (...given: infer Given) => unknown
    ? Each extends "load"
      ? unknown
      : (...given: Given) => unknown
    : Real[Each] extends Primitive
      ? Real[Each]
      : unknown;
};

/**
 * How this Word behaves. By default, as Word 365 for Windows was measured to. Each switch is for what
 * has been reported of a real one, or cannot be ruled out.
 */
interface Setup {
  docx: string;
  language?: string;
  background?: string;
  platform?: "PC" | "Mac" | "iOS" | "OfficeOnline";
  apiVersion?: string;
  tracking?: "Off" | "TrackAll" | "TrackMineOnly";
  readOnly?: boolean;
  pdfOpenedDirectly?: boolean;
  bodyOoxmlFails?: boolean;
  cellGivesItsRow?: boolean;
  markSearchFails?: boolean;
  edgesMisplaced?: boolean;
  lineBreakSearchFails?: boolean;
  showsDeletions?: boolean;
  showsHiddenText?: boolean;
  noBreakSpaceIsSpace?: boolean;
  countsJoinedAsOne?: boolean;
  trackingLocked?: boolean;
  trackingIgnored?: boolean;
  trackingStaysOn?: boolean;
  silentlyUntracked?: boolean;
  formattingUntracked?: boolean;
  displacesSpaces?: boolean;
  /** As in Word's own interface: deleting a mark alone copies that paragraph's settings onto the next. */
  copiesSettings?: boolean;
  /** What goes wrong with a paragraph that is inserted as XML. */
  insertingXml?: "throws" | "losesSettings" | "startsNewList" | "addsParagraph";
  failsAtWrite?: number;
  createDocumentFails?: boolean;
}
