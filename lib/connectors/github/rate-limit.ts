export type ResponseHeaders = Record<string, string | number | undefined>;

/** The budget as GitHub last reported it. */
export type RateLimit = { remaining: number; reset_at: string };

// What GitHub asks of a caller that it limits without naming a time.
const DEFAULT_WAIT_SECONDS = 60;

const wholeNumber = (header: unknown): number | null => (/^\d{1,11}$/.test(String(header)) ? Number(header) : null);

export function rateLimitOf(headers: ResponseHeaders): RateLimit | null {
  const remaining = wholeNumber(headers["x-ratelimit-remaining"]);
  const reset = wholeNumber(headers["x-ratelimit-reset"]);
  return remaining === null || reset === null ? null : { remaining, reset_at: new Date(reset * 1000).toISOString() };
}

/** A 403 is also what GitHub answers for a blocked repository, so it alone does not mean a rate limit. */
export function isRateLimited(status: number, headers: ResponseHeaders, message: string): boolean {
  if (status !== 403) return status === 429;
  return "retry-after" in headers || wholeNumber(headers["x-ratelimit-remaining"]) === 0 || /rate limit/i.test(message);
}

export function retryTime(headers: ResponseHeaders, now: Date): Date {
  const wait = wholeNumber(headers["retry-after"]);
  const budget = rateLimitOf(headers);
  if (wait === null && budget?.remaining === 0) return new Date(budget.reset_at);
  return new Date(now.getTime() + (wait ?? DEFAULT_WAIT_SECONDS) * 1000);
}
