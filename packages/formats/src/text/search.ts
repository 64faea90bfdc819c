const LINE_BREAK = /[\r\n]/g;

/** Finds one string in one text, from indexes that never decrease. No part of the text is searched twice. */
export class Finder {
  private found = -1;

  constructor(
    private readonly text: string,
    private readonly wanted: string,
  ) {}

  /** The index of the next match, or the length of the text. */
  next(from: number): number {
    if (this.found < from) {
      const index = this.text.indexOf(this.wanted, from);
      this.found = index < 0 ? this.text.length : index;
    }
    return this.found;
  }
}

/** What ends a line: any of the usual line breaks, or else the text of `row_delimiter`. */
export interface LineBreaks {
  /** The index of the next line break, or the length of the text. */
  lineEnd(text: string, from: number): number;
  /** Like `lineEnd`, but faster for many searches from indexes that never decrease. */
  finder(text: string): Pick<Finder, "next">;
  /** The index after the line break that starts at `end`. */
  nextLineStart(text: string, end: number): number;
  /** The text up to the end of its last line break. If the input ends with the text, all that belongs to a line. */
  completeLines(text: string, isAtEnd: boolean): string;
  endsWithBreak(text: string): boolean;
}

export const USUAL_BREAKS: LineBreaks = {
  lineEnd(text, from) {
    LINE_BREAK.lastIndex = from;
    return LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length;
  },
  finder(text) {
    // Two `indexOf` searches are several times faster than the regular expression.
    const [lineFeeds, returns] = [new Finder(text, "\n"), new Finder(text, "\r")];
    return { next: (from) => Math.min(lineFeeds.next(from), returns.next(from)) };
  },
  nextLineStart: (text, end) => end + (text[end] === "\r" && text[end + 1] === "\n" ? 2 : 1),
  completeLines(text, isAtEnd) {
    if (isAtEnd) return text;
    // A carriage return at the very end does not complete a line, because it may be the first half of "\r\n".
    const lastFeed = text.lastIndexOf("\n");
    const lastReturn =
      text.indexOf("\r", lastFeed + 1) < 0 || text.length < 2 ? -1 : text.lastIndexOf("\r", text.length - 2);
    return text.slice(0, Math.max(lastFeed, lastReturn) + 1);
  },
  endsWithBreak: (text) => /[\r\n]$/.test(text),
};

export function lineBreaksOf(delimiter = "\n"): LineBreaks {
  if (["\n", "\r\n", "\r"].includes(delimiter)) return USUAL_BREAKS;
  return {
    lineEnd: (text, from) => new Finder(text, delimiter).next(from),
    finder: (text) => new Finder(text, delimiter),
    nextLineStart: (_, end) => end + delimiter.length,
    completeLines(text, isAtEnd) {
      // An editor adds a line break at the end of a file, which is no part of the last value.
      if (isAtEnd) return text.endsWith(delimiter) ? text : text.replace(/\r?\n$/, "");
      const last = text.lastIndexOf(delimiter);
      return last < 0 ? "" : text.slice(0, last + delimiter.length);
    },
    endsWithBreak: (text) => text.endsWith(delimiter),
  };
}

export function countLines(text: string, { lineEnd, nextLineStart }: LineBreaks): number {
  let count = 1;
  for (let end = lineEnd(text, 0); end < text.length; end = lineEnd(text, nextLineStart(text, end))) count++;
  return count;
}
