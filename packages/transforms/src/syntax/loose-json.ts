const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")|'([^'\\]*(?:\\.[^'\\]*)*)'|([^\s"',:[\]{}][^",:[\]{}]*)(?=(:?))/gs;
const LITERAL = /^(true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?)$/;

/**
 * SeaTunnel also reads keys and text in single quotes or in none, and its own jobs rely on that. This puts them in
 * double quotes, and leaves JSON as it is. It repairs nothing else: a document that is cut short stays invalid.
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
