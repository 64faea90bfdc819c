import { type Value, ValueError } from "@outfall/connector-api";
import type { CqlField, CqlType, SimpleCqlKind } from "./cql-type.ts";
import { matchName, unquoteName } from "./names.ts";

// Parses CQL literals of collections, tuples and user types, and also cqlsh's variant of them. cqlsh prints a null as
// `None` or as nothing, and does not quote dates, times or field names.

const SPACE = /\s*/y;
const QUOTED_TEXT = /'[^']*'(?:'[^']*')*/y;
const QUOTED_NAME = /"[^"]*"(?:"[^"]*")*/y;
const BARE = /[^,:\])}]*/y;
const BARE_TIME = /[\d.]+(?::[\d.]+){1,2}/y;
const NULL = /^(null|none|)$/i;
/** What cqlsh prints for a field whose name Python does not allow. */
const NUMBERED_FIELD = /^field_(\d+)_+$/;

/** Parses a value that is not nested. Throws `ValueError`. */
export type SimpleParser = (kind: SimpleCqlKind, text: string) => Value;

/** Throws `ValueError`. The type limits the depth of recursion, so deeply nested text cannot overflow the stack. */
export function parseLiteral(type: CqlType, text: string, parseSimple: SimpleParser): Value {
  const parser = new LiteralParser(text, parseSimple);
  const value = parser.value(type);
  parser.end();
  return value;
}

class LiteralParser {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly parseSimple: SimpleParser,
  ) {}

  value(type: CqlType): Value {
    switch (type.kind) {
      case "list":
      case "vector":
        return this.items("[", "]", () => this.element(type.element));
      case "set":
        return this.items("{", "}", () => this.element(type.element));
      case "map": {
        const entries = this.items("{", "}", (): [Value, Value] => {
          const key = this.element(type.key);
          this.expect(":");
          return [key, this.element(type.value)];
        });
        return entries && new Map(entries);
      }
      case "tuple":
        return this.items("(", ")", (index) => this.value((type.fields[index] ?? this.fail('")"')).type));
      case "udt": {
        const fields = this.items("{", "}", () => this.field(type.fields));
        const byIndex = new Map(fields);
        if (fields && byIndex.size < fields.length) throw new ValueError("a field is given twice");
        return fields && type.fields.map((_, index) => byIndex.get(index) ?? null);
      }
      default:
        return this.simple(type.kind);
    }
  }

  end(): void {
    this.match(SPACE);
    if (this.at < this.text.length) this.fail("the end");
  }

  /** cqlsh prints nothing for a duration of zero. That cannot mean null here, because a collection holds no nulls. */
  private element(type: CqlType): Value {
    const start = this.at;
    const value = this.value(type);
    return type.kind === "duration" && this.text.slice(start, this.at).trim() === "" ? "0s" : value;
  }

  private simple(kind: SimpleCqlKind): Value {
    this.match(SPACE);
    const quoted = this.match(QUOTED_TEXT);
    if (quoted !== undefined) return this.parseSimple(kind, quoted.slice(1, -1).replaceAll("''", "'"));
    const start = this.at;
    const bare = ((kind === "time" ? this.match(BARE_TIME) : undefined) ?? this.match(BARE) ?? "").trim();
    if (NULL.test(bare)) return null;
    if (kind === "text" || kind === "ascii") this.fail("text in single quotes", start);
    return this.parseSimple(kind, bare);
  }

  private field(fields: readonly CqlField[]): [index: number, Value] {
    this.match(SPACE);
    const quoted = this.match(QUOTED_NAME);
    const written = quoted === undefined ? (this.match(BARE) ?? "").trim() : unquoteName(quoted);
    const names = fields.map(({ name }) => name);
    const name = matchName(written, names);
    const index = name === undefined ? Number(NUMBERED_FIELD.exec(written)?.[1]) : names.indexOf(name);
    const field = fields[index];
    if (!field) throw new ValueError(`there is no field "${written.slice(0, 60)}"`);
    this.expect(":");
    return [index, this.value(field.type)];
  }

  private items<T>(open: string, close: string, read: (index: number) => T): T[] | null {
    if (!this.accept(open)) {
      const start = this.at;
      return NULL.test((this.match(BARE) ?? "").trim()) ? null : this.fail(`"${open}"`, start);
    }
    const items: T[] = [];
    if (this.accept(close)) return items;
    do items.push(read(items.length));
    while (this.accept(","));
    this.expect(close);
    return items;
  }

  private match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private accept(character: string): boolean {
    this.match(SPACE);
    const isThere = this.text[this.at] === character;
    if (isThere) this.at++;
    return isThere;
  }

  private expect(character: string): void {
    if (!this.accept(character)) this.fail(`"${character}"`);
  }

  private fail(expected: string, at = this.at): never {
    throw new ValueError(`expected ${expected} at character ${at + 1}`);
  }
}
