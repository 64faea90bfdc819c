export const MASK = "******";
/** Masks the values of secret options in messages from connectors and their libraries. */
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

/** A short secret is masked only as a whole word. Masking every `a` in a message would reveal the secret "a". */
function occurrences(secret: string): RegExp {
  const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(secret.length < SHORTEST_UNMISTAKABLE ? `(?<![a-zA-Z0-9])${literal}(?![a-zA-Z0-9])` : literal, "g");
}
