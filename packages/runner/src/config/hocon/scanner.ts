import { type Location, refuse } from "../../model/problem.ts";

const SPACES = /[^\S\n]*/y;
const BLANK = /\s+|(?:#|\/\/)[^\n]*/y;
const STRING_PLAIN = /[^"\\\n]+/y;
const STRING_ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;
const MULTILINE = 'End it with ", or use triple quotes (""") for several lines.';

/** A cursor in a job file's text that knows its line and column. */
export class Scanner {
  private readonly text: string;
  private offset = 0;
  private line = 1;
  private lineStart = 0;

  constructor(
    private readonly file: string,
    text: string,
  ) {
    this.text = text.replace(/\r\n?/g, "\n");
  }

  get location(): Location {
    return { file: this.file, line: this.line, column: this.offset - this.lineStart + 1 };
  }

  get atEnd(): boolean {
    return this.offset >= this.text.length;
  }

  sees(token: string): boolean {
    return this.text.startsWith(token, this.offset);
  }

  take(token: string): boolean {
    const found = this.sees(token);
    if (found) this.advance(token);
    return found;
  }

  /** Takes what a sticky pattern matches here, or nothing. */
  match(pattern: RegExp): string {
    pattern.lastIndex = this.offset;
    return this.advance(pattern.exec(this.text)?.[0] ?? "");
  }

  /** Takes white space within the line. */
  spaces(): string {
    return this.match(SPACES);
  }

  /** Skips white space, line ends and comments. */
  skipBlank(): void {
    while (this.match(BLANK) !== "");
  }

  /** Takes a string in double or triple quotes, and returns its content. */
  quoted(): string {
    const start = this.location;
    if (this.take('"""')) {
      const close = this.text.indexOf('"""', this.offset);
      if (close < 0) refuse(start, "This string is never closed.", 'End it with """.');
      const content = this.advance(this.text.slice(this.offset, close));
      // Quotes beyond the last three belong to the string.
      return content + this.match(/"+/y).slice(3);
    }
    this.take('"');
    let content = "";
    while (!this.take('"')) {
      if (this.sees("\\")) content += this.escape();
      else content += this.match(STRING_PLAIN) || refuse(start, "This string is not closed on its line.", MULTILINE);
    }
    return content;
  }

  private escape(): string {
    const sequence = this.match(STRING_ESCAPE);
    if (sequence === "") {
      const suggestion = 'Write a backslash as \\\\, or put the string in triple quotes ("""), which need no escapes.';
      refuse(this.location, "This backslash starts no known escape.", suggestion);
    }
    return JSON.parse(`"${sequence}"`);
  }

  private advance(taken: string): string {
    for (let index = taken.indexOf("\n"); index >= 0; index = taken.indexOf("\n", index + 1)) {
      this.line++;
      this.lineStart = this.offset + index + 1;
    }
    this.offset += taken.length;
    return taken;
  }
}
