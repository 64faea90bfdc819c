const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")|'([^'\\]*(?:\\.[^'\\]*)*)'|([^\s"',:[\]{}][^",:[\]{}]*)(?=(:?))/gs;
const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/**
 * SeaTunnel accepts keys and strings in single quotes or without quotes, as in `{a: 'b'}`. Its own jobs rely on that.
 * This function adds the double quotes. Valid JSON is unchanged. Other faults, such as truncation, are not repaired.
 */
export function quoteLooseJson(text: string): string {
  if (!/^\s*[[{]/.test(text)) return text;
  return text.replace(TOKEN, (token, double?: string, single?: string, bare = "", colon = "") => {
    if (double !== undefined) return token;
    if (single !== undefined)
      return `"${single.replace(/\\.|"/gs, (part) => (part === '"' ? '\\"' : part === "\\'" ? "'" : part))}"`;
    return colon === "" && LITERAL.test(bare.trim()) ? token : JSON.stringify(bare.trim());
  });
}
