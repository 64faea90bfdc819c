// js-joda handles names such as "April" only through a locale package that is many times its own size. So each name is
// replaced by a marker and a number before js-joda parses the text, and is put back after js-joda has formatted it.
import type * as Joda from "@js-joda/core";

const MONTHS = "January February March April May June July August September October November December".split(" ");
const DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

/** By pattern letter. The markers are private-use characters, which no date contains. */
const FIELDS = {
  M: { marker: "\ue000", field: "MONTH_OF_YEAR", names: MONTHS, first: 1 },
  E: { marker: "\ue001", field: "DAY_OF_WEEK", names: DAYS, first: 1 },
  a: { marker: "\ue002", field: "AMPM_OF_DAY", names: ["AM", "PM"], first: 0 },
} as const;

type NamedField = (typeof FIELDS)[keyof typeof FIELDS] & { readonly isShort: boolean };

/** A strict formatter for a Java pattern that may contain MMM, MMMM, EEE, EEEE and a. */
export function englishFormatter(
  joda: typeof Joda,
  pattern: string,
): Pick<Joda.DateTimeFormatter, "format"> & { parse(text: string): Joda.TemporalAccessor } {
  const builder = new joda.DateTimeFormatterBuilder();
  const used: NamedField[] = [];
  let rest = 0;
  for (const { 0: letters, index } of pattern.matchAll(/'[^']*'|M{3,4}|E{1,4}|a/g)) {
    const named = FIELDS[letters[0] as keyof typeof FIELDS];
    if (!named) continue;
    builder
      .appendPattern(pattern.slice(rest, index))
      .appendLiteral(named.marker)
      .appendValue(joda.ChronoField[named.field], 2);
    used.push({ ...named, isShort: letters.length < 4 });
    rest = index + letters.length;
  }
  const formatter = builder.appendPattern(pattern.slice(rest)).toFormatter(joda.ResolverStyle.STRICT);
  if (used.length === 0) return formatter;

  // Either length of a name is read, in any letter case.
  const codes = new Map<string, string>();
  for (const { marker, names, first } of used) {
    for (const [index, name] of names.entries()) {
      const spellings = [name, name.slice(0, 3), ...(name === "September" ? ["Sept"] : [])];
      for (const spelling of spellings)
        codes.set(spelling.toLowerCase(), marker + String(index + first).padStart(2, "0"));
    }
  }
  return {
    // Newer systems write a narrow no-break space before AM and PM.
    parse: (text) =>
      formatter.parse(
        text.replace(/\u202f/g, " ").replace(/[a-z]+/gi, (word) => codes.get(word.toLowerCase()) ?? word),
      ),
    format(temporal) {
      let count = 0;
      return formatter.format(temporal).replace(/[\ue000-\ue002](\d\d)/g, (_, number: string) => {
        const { names, first, isShort } = used[count++] as NamedField;
        return (names[Number(number) - first] as string).slice(0, isShort ? 3 : undefined);
      });
    },
  };
}
