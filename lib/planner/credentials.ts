type Rule = {
  kind: string;
  /** Every repeat is bounded, or can start only once in a run, so that a search takes linear time. */
  pattern: RegExp;
  /** Judges the pattern's first group. Without it, any match counts. */
  confirm?: (value: string) => boolean;
};

const isPlaceholder = (value: string): boolean =>
  /^(?:[$<{[%]|\*+$|x+$|\.\.\.|…|your[_-]|redacted)/i.test(value) ||
  /^[A-Z_]*(?:TOKEN|KEY|SECRET|PASSWORD)\W*$/.test(value);

/** Tells a token from a word, a date or a hyphenated phrase. */
function looksRandom(value: string): boolean {
  if (value.length < 6 || isPlaceholder(value) || /^\d+(?:st|nd|rd|th|s)\b/.test(value)) return false;
  return (
    /[a-z]\d|\d[a-z]|[a-z\d]{24}|\d{12}|(?:token|secret)[_-]|[_-](?:token|secret)/i.test(value) || hasMixedCase(value)
  );
}

const hasMixedCase = (value: string): boolean => (value.match(/[a-z][A-Z]/g) ?? []).length >= 3;

// Not in the middle of a word, though straight after an escape such as \n or %3D.
const START = String.raw`(?:(?<![A-Za-z])|(?<=\\[nrt]|%[\dA-F]{2}))`;
const prefixed = (kind: string, shape: RegExp): Rule => ({
  kind,
  pattern: new RegExp(`${START}(?:${shape.source})`, "g"),
});

const RULES: Rule[] = [
  { kind: "a private key", pattern: /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY|PuTTY-User-Key-File-\d/g },
  { kind: "a Gatebook token", pattern: /gbk_[\w-]{43}|\/sign-in\?token=gb[\w-]{20}/g },
  prefixed("a GitHub token", /gh[pousr]_[A-Za-z\d]{16}|github_pat_\w{22}/),
  prefixed("a GitLab token", /glpat-[\w-]{20}/),
  prefixed("a Slack token", /xox[abeoprs]-[A-Za-z\d-]{10}|xapp-\d-[A-Z\d]{8}/),
  prefixed("a Slack webhook", /hooks\.slack\.com\/services\/T\w{6,20}\/B\w{6,20}\/\w{20}/),
  prefixed("an AWS access key", /A[KS]IA[A-Z\d]{16}(?![A-Z\d])/),
  prefixed("a Google key", /AIza[\w-]{35}|ya29\.[\w-]{30}/),
  prefixed("a package registry token", /npm_[A-Za-z\d]{36}|pypi-AgE[\w-]{40}|hf_[A-Za-z\d]{30}/),
  prefixed("an API key", /sk-[\w-]{0,40}?[A-Za-z\d]{20}|[sr]k_(?:live|test)_[A-Za-z\d]{16}|SG\.[\w-]{22}\.[\w-]{43}/),
  prefixed("a webhook secret", /whsec_[A-Za-z\d+/]{24}/),
  {
    kind: "a bearer token",
    pattern: /authorization["']?: {0,4}["']?bearer {1,4}(?=([^\s"'`]{1,200}))/gi,
    confirm: (value) => !isPlaceholder(value) && !/^tokens?\W*$/.test(value),
  },
  { kind: "a bearer token", pattern: /\bbearer[:\s]{1,8}(?=([\w.~+/-]{6,200}))/gi, confirm: looksRandom },
  { kind: "a JSON web token", pattern: /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{4}/g },
  { kind: "a password", pattern: /authorization["']?: {0,4}["']?basic [a-z\d+/]{8}/gi },
  {
    kind: "a password",
    pattern: /:\/\/[^\s/?#:@"]{0,100}:([^\s/?#@"]{1,200})@/g,
    confirm: (value) => !isPlaceholder(value),
  },
  {
    kind: "a password",
    pattern: /pass(?:word|wd|phrase)(?:=["']?| {1,4}= {0,4}["']?|["']: {0,4}["'])(?=([^\s"'`&=]{1,200}))/gi,
    confirm: (value) => !isPlaceholder(value),
  },
  { kind: "a password", pattern: /pass(?:word|wd|phrase): {0,4}(?!https?:)(?=(\S{6,200}))/gi, confirm: looksRandom },
  {
    // A link's own `token` parameter is left alone: unsubscribe and paging links carry one.
    kind: "a secret key",
    pattern:
      /(?:(?:api|access|secret)[_-]?key|secret|(?:access|refresh|auth)[_-]?token|(?<![?&][\w-]{0,30})token)["']? {0,4}[=:] {0,4}["']?(?=([\w.~+/-]{8,200}))/gi,
    confirm: looksRandom,
  },
];

function holds(text: string, { pattern, confirm }: Rule): boolean {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!confirm || confirm(match[1] ?? "")) return true;
  }
  return false;
}

// Every rule needs one of these, and most prose has none, so one pass clears most texts.
const HINT = /[=:_-]|bearer|A[KS]IA|AIza|ya29|SG\.|eyJ|hooks\.slack/i;

/** The kind of credential in a text, such as "a bearer token", or null. It never returns any of the text. */
export function findCredential(text: string): string | null {
  return HINT.test(text) ? (RULES.find((rule) => holds(text, rule))?.kind ?? null) : null;
}
