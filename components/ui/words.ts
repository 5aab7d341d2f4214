const NAMES: Record<string, string> = {
  github_channel: "GitHub channel",
  x_public_channel: "X public channel",
};

/** A wire value as words: `cost_reduction` is "Cost reduction". */
export const inWords = (value: string): string =>
  NAMES[value] ?? value.charAt(0).toUpperCase() + value.slice(1).replaceAll("_", " ");

export const optionsOf = (values: readonly string[]) => values.map((value) => ({ value, label: inWords(value) }));
