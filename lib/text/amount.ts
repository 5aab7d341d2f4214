/** A sum of amounts, without the noise that binary fractions leave in it: 0.1 + 0.2 is 0.3. */
export const tidySum = (sum: number): number => (Number.isInteger(sum) ? sum : Number(sum.toPrecision(13)));

/** "1,250.5". Nothing is rounded away. */
export const formatAmount = (amount: number): string =>
  amount.toLocaleString("en-US", { maximumSignificantDigits: 17, signDisplay: "negative" });
