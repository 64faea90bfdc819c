import { distance } from "fastest-levenshtein";

const MOST_CHOICES_LISTED = 12;

/** The candidate that `word` is probably a misspelling of. */
export function closestMatch(word: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance && edits < candidate.length) {
      best = candidate;
      bestDistance = edits;
    }
  }
  return best;
}

/** Stricter than `closestMatch`: the names differ in one character, or in the order of two. */
export function isTypo(word: string, meant: string): boolean {
  const [a, b] = [word.toLowerCase(), meant.toLowerCase()];
  return distance(a, b) <= ([...a].sort().join() === [...b].sort().join() ? 2 : 1);
}

/** A suggestion for a name that is not among `choices`: the closest one, or else the list. */
export function suggestChoice(word: string, choices: readonly string[]): string {
  const match = closestMatch(word, choices);
  if (match !== undefined) return `Did you mean "${match}"?`;
  if (choices.length === 0) return "There is none to choose from.";
  const more = choices.length > MOST_CHOICES_LISTED ? `, and ${choices.length - MOST_CHOICES_LISTED} more` : "";
  return `The choices are: ${choices.slice(0, MOST_CHOICES_LISTED).join(", ")}${more}.`;
}
