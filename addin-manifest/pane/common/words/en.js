/** @param {number} count */
const number = (count) => count.toLocaleString("en");
/** @param {number} count @param {string} thing */
const counted = (count, thing) => `${number(count)} ${thing}${count === 1 ? "" : "s"}`;
/** @param {string[]} phrases */
const listed = (phrases) =>
  [phrases.slice(0, -1).join(", "), phrases[phrases.length - 1]].filter(Boolean).join(" and ");
/** @param {string} text */
export const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());

const OUT_OF_STEP =
  "The server did not understand the request, perhaps because it was upgraded. Reload, and check the document again.";
const BADLY_SET_UP = "The server is not set up for this. Ask its administrator to look at its log.";

export const en = {
  tag: "en",
  number,
  title: "Fix line breaks",
  cancel: "Cancel",
  details: "Details",
  tryAgain: "Try again",

  pairTitle: "Pair with your server",
  pairIntro: "You do this once. Enter the code that linemend printed when it started, or your team’s access token.",
  codeLabel: "Code or token",
  pair: "Pair",
  unpair: "Unpair",
  pairAgain: "Pair again",
  keepPairing: "Keep the present pairing",
  stillPaired: "The server does not answer, so this device is still paired. Try again when you are online.",
  /** @param {string} name */
  pairedAs: (name) => `Paired as ${name}`,
  /** @param {string} name */
  alreadyPaired: (name) =>
    `This browser is already paired${name && ` as ${name}`}. Use this link only if it is your own: whoever made it can read what you send.`,
  needCode: "For a new code, run:",

  checking: "Looking for broken lines…",
  reading: "Reading the document",
  sending: "Sending",
  queued: "Waiting for the server",
  stalled:
    "No worker has taken this document yet. The server is busy, or has no worker running: ask its administrator.",
  /** @param {string} why */
  retrying: (why) => `${why} linemend keeps trying.`,

  /** @param {number} count */
  found: (count) => counted(count, "suggestion"),
  nothingTitle: "Nothing to fix",
  noSuggestions: "No suggestions",
  /** @param {number} count */
  toFixByHand: (count) => `${counted(count, "place")} to fix by hand`,
  /** @param {number} page */
  page: (page) => `p. ${page}`,
  /** @param {string} pages @param {string} text */
  aboutPages: (pages, text) => `${/^\d+$/.test(pages) ? "Page" : "Pages"} ${pages}: ${text}`,
  nothingInDocument: "No line in this document looks wrongly broken.",
  nothingInSelection: "No line in the selection looks wrongly broken. Select both sides of a break to include it.",
  all: "All",
  doubtful: "Doubtful",
  byHand: "Fix by hand",
  filterLabel: "What to list",
  listLabel: "Suggestions. Arrow keys move, Space ticks, Enter shows the place.",
  lineLabel: "Tick every suggestion of at least this confidence",
  confidence: "Confidence",
  /** @param {number} percentage */
  line: (percentage) => `Confidence ≥ ${percentage}%`,
  /** @param {number} count @param {number} total */
  ticked: (count, total) => `${number(count)} of ${number(total)} ticked`,
  stories: { textbox: "Text box", footnote: "Footnote", endnote: "Endnote" },

  paneIntro:
    "Text from a PDF breaks at the end of every printed line. linemend joins those lines again, as tracked changes.",
  example: ["The committee agreed that the", "work should begin in spring."],
  checkDocument: "Check document",
  checkSelection: "Check selection",
  /** @param {string} host */
  privacy: (host) => `Nothing changes until you apply. The document is sent only to ${host}.`,
  back: "Back",
  done: "Done",
  startOver: "Start over",
  checkAgain: "Check again",
  backToList: "Back to the list",
  movedText: "Moved text",
  reflowOnPage: "The web page can do that.",
  /** @param {string} story */
  copyOnly: (story) => `${story}, copy only`,
  /** @param {number} count */
  apply: (count) => `Apply ${counted(count, "tracked change")}`,
  openCopy: "Open as a copy",
  downloadCopy: "Download a copy",
  noDownload: "If no download started, click here.",
  hasRevisions:
    "This document already has tracked changes, and these will carry your name. In a copy they carry linemend’s.",
  oldWord: "This version of Word does not let add-ins track changes. Use the repaired copy, where they are tracked.",
  readOnly: "This document is read-only. Use the repaired copy, or enable editing and check again.",
  bodyOnly:
    "Word gave only the body, so a copy may lack headers and footers. To keep them, save as .docx and check again.",
  applying: "Applying changes…",
  doNotType: "Please do not type in the document until this is done.",
  /** @param {number} count @param {number} total */
  outOf: (count, total) => `${number(count)} of ${number(total)}`,
  /** @param {number} count */
  applied: (count) => `${counted(count, "change")} tracked`,
  /** @param {number} count @param {number} total */
  appliedSome: (count, total) => `${number(count)} of ${number(total)} applied`,
  reviewInWord: "Accept or reject the changes on Word’s Review tab.",
  /** @param {number} count */
  noticesRemain: (count) => `${counted(count, "place")} still to fix by hand. Check again to see where.`,
  cancelled: "You cancelled. Check again to do the rest.",
  unconfirmed: "The server could not check the latest changes. Look them over before you accept them.",
  trackingLeftOn: "Track Changes could not be set back. Switch it on the Review tab.",
  notApplied: "Not applied",
  checkThis: "Check this",
  copyHasAll: "The copy has every ticked change, but nothing that you typed after the check.",
  selfTest: {
    title: "Test this Word",
    opened:
      "A sample document has opened. Open this pane in its window, and the test runs there. Your own document is not touched.",
    running: "Testing this Word…",
    /** @param {number} count @param {number} total */
    passed: (count, total) => `${count} of ${total} checks passed. Close the sample without saving.`,
    copy: "Copy the report",
  },
  fates: {
    waiting: "Not reached.",
    changed: "The text or the paragraph settings here have changed since the check.",
    copy_only: "The pane cannot reach text boxes and notes, or move text.",
    not_found: "Word could not point to this break, or to another in the same paragraph.",
    unsettable: "The pane cannot give the joined paragraph its settings, such as line height or numbering.",
    check: "This may have been changed only in part, or without tracking.",
  },

  findWord: "Find a better word",
  queryLabel: "Word or meaning",
  search: "Search",
  searchSelection: "Search for the selection",
  searching: "Searching…",
  typeMeaning: "Type a meaning, or select a word.",
  noTerms: "The dictionary has no other term.",
  termsLabel: "Terms, closest first",
  /** @param {string} text */
  chooseToReplace: (text) => `Choose a term to replace “${text}”.`,
  chooseToInsert: "Choose a term to insert at the cursor.",
  onlyToRead: "These terms cannot be inserted here.",
  /** @param {string} term */
  termTracked: (term) => `“${term}” is in the document, as a tracked change.`,
  obstacles: {
    old_word: "This version of Word does not let add-ins track changes. Type or copy the term yourself.",
    read_only: "This document is read-only. Enable editing and search again.",
    elsewhere: "The pane edits only the main text, and not text boxes, notes, headers or comments.",
    not_words:
      "The pane replaces only plain words within one paragraph. Select them without pictures, links, fields or note marks, and search again.",
  },
  finderErrors: {
    selection_changed:
      "The selection has changed since the search, so nothing was replaced. Select the same words again, or search again.",
    too_large: "That is too long to search for. Select or type a word, or a short meaning.",
    lexicon_unavailable: "The server no longer has a dictionary. Ask its administrator.",
    word_failed: "Word did not answer. Close any open dialog, look at the text, and try again.",
    tracking_off:
      "Track Changes is off and the pane cannot turn it on, so nothing was changed. Lift any protection on the Review tab.",
    untracked: "Word did not track the change, so the pane took it back. Type the term yourself.",
    write_failed: "Word refused the change. If this part of the document is protected, lift that and try again.",
    unexpected_text: "Word’s text is not what was planned. Undo (Ctrl+Z or ⌘Z) until it is as it was.",
  },

  pageIntro:
    "Text from a PDF breaks at the end of every printed line. linemend joins those lines again, and shows you each change.",
  dropTitle: "Drop Word, PDF, Markdown or text files here",
  scansToo: "scans too",
  chooseFiles: "Choose files",
  addFiles: "Add more",
  chooseAgain: "Choose the file again",
  options: "Options for the next files",
  pagesLabel: "Pages of a PDF (empty for all)",
  wrongPages: "These are not pages of this PDF. Write them like 1-3, 7, 10-.",
  reflowLabel: "Reflow Word files made of text boxes or fixed pages into a new document",
  reflow: "Reflow",
  password: "Password",
  needsPassword: "This PDF opens only with its password. It is used once, and not stored.",
  pasteLabel: "Or paste text",
  fixText: "Fix this text",
  pastedName: "Pasted text",
  /** @param {string} host @param {number} minutes @param {number} hours */
  pagePrivacy: (host, minutes, hours) =>
    `Files are sent only to ${host}. They are erased when you remove them, or ${counted(minutes, "minute")} after you leave this page. Without a connection, that can take up to ${counted(hours, "hour")}.`,
  files: "Files",
  /** @param {string} name */
  remove: (name) => `Remove ${name}`,
  textView: "Text",
  listView: "Suggestions",
  previewHint: "Click a mark to switch that change off or on.",
  downloadTracked: "Download with tracked changes",
  downloadClean: "Download clean",
  downloadWord: "Download as Word document",
  downloadText: "Download text",
  downloadSentences: "One sentence a line",
  unpunctuated: "Full stops are missing",
  downloadAll: "Download all",
  /** @param {number} count */
  failedFiles: (count) => `${number(count)} failed`,
  /** @param {number} count @param {number} total */
  archived: (count, total) => `${number(count)} of ${counted(total, "file")} downloaded. Please note:`,
  /** @param {string} why */
  notIncluded: (why) => `Not included. ${why}`,
  stillChecking: "It is still being checked.",
  noteName: "Read me",
  copyText: "Copy text",
  copied: "Copied",
  useInWord: "Use in Word",
  wordSteps:
    "Save the manifest, and in Word on the web choose it under Home > Add-ins > More Settings > Upload My Add-in. For Windows or Mac, run the command that the server printed when it started.",
  saveManifest: "Save the manifest",
  /** @param {number} minutes */
  pairWith: (minutes) =>
    `Then pair the pane, or another device, with this code. It works once, for ${counted(minutes, "minute")}.`,
  close: "Close",

  /** @param {string[]} reasons @param {string[]} doubts */
  reason: (reasons, doubts) => capitalised(`${listed(reasons)}${doubts.length ? `, although ${listed(doubts)}` : ""}.`),
  reasons: {
    full_line: "the line is full",
    runs_on: "the sentence runs on",
    cut_word: "a word is cut in two",
    hyphen: "the line ends with a hyphen",
    open_punctuation: "the line ends with a list comma or a colon",
    lower_case: "the next line starts in lower case",
    open_bracket: "a bracket closes on the next line",
    same_paragraph: "the next sentence reads like the same paragraph",
    wrapped_passage: "the lines around it are broken too",
    across_page: "the paragraph continues on the next page",
    layout: "the indents and spacing match the inside of a paragraph",
    page_number: "this page number interrupts a paragraph",
    running_header: "this running header or footer interrupts a paragraph",
    page_margin: "this page number, header or footer stands in the page’s margin",
    former_line_end: "this space stands where a printed line ended",
    continues_later: "the paragraph continues after something that interrupts it",
    citation: "a raised citation belongs to the sentence around it",
    counts_pages: "this number counts the pages",
    recurs: "this header or footer recurs from page to page",
    line_number: "this number counts the lines",
    line_prefix: "this marker starts every wrapped line",
    hyphenation: "this hyphen cut a word at the end of a printed line",
    lost_hyphen: "this compound lost its hyphen at the end of a printed line",
    missing_space: "these words have lost the spaces between them",
    spaced_words: "a converter put spaces between the words here",
  },
  doubts: {
    colour_differs: "the colour changes",
    size_differs: "the size changes",
    font_differs: "the font changes",
    sentence_end: "the line ends a sentence",
    bullet: "the next line starts with a bullet",
    ordered_marker: "the next line starts like a numbered item",
    centred: "a line is centred",
    short_line: "the line is short",
    fixed_height: "the table row cannot grow, so the moved text may not show",
    unsettled_hyphen: "the hyphen may belong to the word",
  },
  notices: {
    section: "A section break cuts this paragraph. Joining it would change the page layout, so mend it by hand.",
    frame: "This paragraph runs on in another text box or frame. Move the text into one to join it.",
    revision: "A tracked change or a locked control is in the way. Resolve it, then check again.",
    unread_pages:
      "These pages could not be read, so their text is missing. A scan must be sharp, and needs linemend’s ocr extra on the server.",
    damaged_pages: "These pages are damaged, and their text may be missing. Get a fresh copy of the PDF.",
    doubtful_order: "The reading order of these pages is doubtful. Compare them with the original.",
    recognised_pages: "The text of these pages was recognised from a picture. Check it against the original.",
    needs_reflow: "This document is laid out in boxes or page by page. Reflow it to get whole paragraphs.",
    side_by_side: "Columns stand side by side here, so these lines cannot be joined. Use the PDF itself instead.",
    no_continuation: "This line seems cut, but its rest does not come next. Look in another column or cell.",
  },
  errors: {
    unexpected: "Something unexpected went wrong. Try again, and if it keeps happening, report it with the details.",
    unreachable: "The server does not answer. Make sure that linemend serve is running and that you are online.",
    server_unavailable: "The server is not available at the moment.",
    unauthorized: "The server no longer accepts this pairing. Pair again with a new code.",
    bad_code: "That code or token is wrong, used or too old. Check it, or get a new code.",
    job_not_found: "The server no longer has this document. Check it again.",
    job_expired: "The server has erased this document after its time limit. Check it again.",
    too_large: "The document is too large for this server. Split it, or compress its pictures.",
    too_many_jobs: "You have too many documents waiting on the server. Try again when they are done.",
    busy: "The server is busy. Try again in a moment.",
    not_started: "The server has no worker running. Ask its administrator to start one.",
    deadline: "The document took too long. Split it, and check each part.",
    worker_lost: "The server could not get through this document. Split it, and check each part.",
    crashed: "The server could not get through this document. Split it, and check each part.",
    out_of_memory: "The server has too little memory for this document. Split it, and check each part.",
    storage_full: "The server’s disk is full. Ask its administrator to free some space.",
    storage_unavailable: "The server cannot reach its files. Try again later.",
    database_unavailable: "The server cannot reach its database. Try again later.",
    bad_option: "The server cannot use this option. Change it and try again.",
    bad_request: OUT_OF_STEP,
    not_found: OUT_OF_STEP,
    method_not_allowed: OUT_OF_STEP,
    job_not_done: OUT_OF_STEP,
    unknown_suggestion: OUT_OF_STEP,
    suggestions_mismatch: OUT_OF_STEP,
    wrong_output_type: OUT_OF_STEP,
    bad_model: BADLY_SET_UP,
    missing_extra: BADLY_SET_UP,
    internal_error: "linemend met a fault of its own. Report it, with the server’s log.",
    verification_failed: "The repaired copy failed linemend’s own check and was thrown away. Please report this.",
    unreadable: "The file cannot be read: it is a folder, or it has changed or moved. Add it again.",
    empty: "The file is empty. Save or download it again.",
    damaged: "The file is damaged, or is not what its name says. Get a fresh copy, or save it again.",
    doctype: "The file holds XML that Word never writes. Open it in Word and save it again.",
    too_deep: "The file is nested too deeply to read. Open it in Word and save it again.",
    encrypted: "The document is protected by a password. Remove the password and save it.",
    legacy_word: "This is an old .doc or .wps file. Open it and save it as .docx.",
    rtf: "This is an RTF file. Open it and save it as .docx.",
    opendocument: "This is an OpenDocument file. Open it and save it as .docx.",
    scanned: "The PDF has no readable text. A scan must be sharp, and needs linemend’s ocr extra on the server.",
    not_word: "This is not a Word document. Choose the .docx file itself, or paste its text.",
    not_text: "The file is not readable text. Save it as UTF-8 and try again.",
    ambiguous_encoding: "The text file’s encoding cannot be told for sure. Save it as UTF-8 and try again.",
    not_sent:
      "The server does not have this file, and the browser does not keep it over a reload. Choose it again; your ticks are kept.",
    unsupported: "This kind of file is not supported. Save it as .docx, or as .txt if it is plain text.",
    cannot_copy: "The browser did not allow copying. Download the result instead.",
    cannot_export: "Word would not hand over this document. Save it as .docx with File > Save As, then check again.",
    cannot_open: "Word could not open the copy. Download it instead.",
    cannot_show: "The pane cannot go to text boxes and notes. Use Word’s Find to see this place.",
    no_selection: "Select some lines in the main text first, or check the whole document.",
    word_failed: "Word did not answer. Close any open dialog and try again, or use the copy.",
    tracking_off:
      "Track Changes is off and the pane cannot keep it on, so it stopped. Lift any protection on the Review tab and check again, or use the copy.",
    untracked:
      "Word made a change without tracking it, so the pane stopped at once. Undo (Ctrl+Z or ⌘Z) until the place marked below is as it was, then use the copy.",
    layout_untracked:
      "Word does not track indents here, so the pane put the indent back and stopped. Turn on Track Formatting in Word’s tracking options, or use the copy.",
    unexpected_text:
      "Word’s text or paragraph settings are not what was planned, so the pane stopped. Undo or reject the changes marked below, then use the copy.",
    write_failed:
      "Word refused a change, so the pane stopped. If part of the document is protected, lift that and check again, or use the copy.",
  },
};
