export const MASK = "******";
/** Removes the values of secret options from what connectors and their libraries say. */
export class Redactor {
  private readonly secrets = new Set<string>();

  get known(): string[] {
    return [...this.secrets];
  }

  add(secrets: readonly string[]): void {
    for (const secret of secrets) if (secret !== "") this.secrets.add(secret);
  }

  redact(text: string): string {
    const longestFirst = [...this.secrets].sort((a, b) => b.length - a.length);
    return longestFirst.reduce((result, secret) => result.replace(occurrences(secret), MASK), text);
  }
}

const SHORTEST_UNMISTAKABLE = 6;

/** A short secret counts only as a whole word; masking every `a` in a message would spell the secret out. */
function occurrences(secret: string): RegExp {
  const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(secret.length < SHORTEST_UNMISTAKABLE ? `(?<![a-zA-Z0-9])${literal}(?![a-zA-Z0-9])` : literal, "g");
}
