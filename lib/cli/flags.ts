/** Collects every use of an option into a list. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];
