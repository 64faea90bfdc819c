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

/** The index of the next line break, or the length of the text. */
export function lineEnd(text: string, from: number): number {
  LINE_BREAK.lastIndex = from;
  return LINE_BREAK.test(text) ? LINE_BREAK.lastIndex - 1 : text.length;
}

/** The index after the line break that starts at `end`. */
export function nextLineStart(text: string, end: number): number {
  return end + (text[end] === "\r" && text[end + 1] === "\n" ? 2 : 1);
}

export function countLines(text: string): number {
  let count = 1;
  for (let end = lineEnd(text, 0); end < text.length; end = lineEnd(text, nextLineStart(text, end))) count++;
  return count;
}
