const WORDS = [
  "body",
  "bodies",
  "chat",
  "cookie",
  "dm",
  "log",
  "password",
  "raw",
  "secret",
  "token",
  "transcript",
  "timeline",
  "credential",
  "authorization",
  "payload",
];
const PAIRS = ["api key", "private key", "local path", "auth material", "message text"];

const PRIVATE_NAME = new RegExp(`\\b(?:${[...WORDS, ...PAIRS].join("|").replaceAll(" ", " ?")})s?\\b`);

// In order: a plural acronym (DMs), an acronym (the API of APIKey), and an ordinary word.
const WORD = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

/** True for `api_key` and `rawBody`, but not for `admin` or `catalog`: only whole words count. */
export function namesPrivateMaterial(key: string): boolean {
  return PRIVATE_NAME.test((key.match(WORD) ?? []).join(" ").toLowerCase());
}
