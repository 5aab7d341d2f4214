const MESSAGES = {
  offline: "GitHub could not be reached. Check the network, then try again.",
  timed_out: "GitHub did not answer in time. Try again, or allow more time.",
  missing_or_private: "GitHub has no such public thread: it is missing or private. Check the address.",
  deleted: "The thread was deleted on GitHub.",
  rate_limited: "GitHub's rate limit is used up.",
  token_required: "GitHub shows discussions only to callers with a token. Set GH_TOKEN, or run `gh auth login`.",
  token_refused: "GitHub refused the token. Renew GH_TOKEN or GITHUB_TOKEN, or unset it to read anonymously.",
  forbidden: "GitHub refused access to this thread. Open it in a browser to see why.",
  anchor_missing: "The thread holds no comment with that id. Check the comment's address: it may have been deleted.",
  too_long: "The thread has more comments than Gatebook reads. Open it in a browser.",
  bad_response: "The answer was not what GitHub documents. Check GATEBOOK_GITHUB_API_URL, or try again later.",
  unavailable: "GitHub is failing at the moment. Try again later.",
} as const;

export type FailureKind = keyof typeof MESSAGES;

/** Why a read gave no answer. The words are ours alone, so they can hold neither a token nor a body. */
export type ReadFailure = { kind: FailureKind; message: string; retry_at: string | null };

export function readFailure(kind: FailureKind, retryAt?: Date): ReadFailure {
  const retry_at = retryAt?.toISOString() ?? null;
  return { kind, message: MESSAGES[kind] + (retry_at ? ` Try again after ${retry_at}.` : ""), retry_at };
}

/** Ends a read from any depth. The reader turns it into a result, so callers never see it. */
export class ReadStopped extends Error {
  readonly failure: ReadFailure;

  constructor(kind: FailureKind, retryAt?: Date) {
    super(kind);
    this.failure = readFailure(kind, retryAt);
  }
}
