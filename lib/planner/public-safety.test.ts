import { expect, test } from "vitest";
import { FAKE_TOKEN } from "../../test/support/plan-fixtures.ts";
import { publicSafetyIssues } from "./public-safety.ts";

const pathsIn = (value) => publicSafetyIssues(value).map((issue) => issue.path);

const PRIVATE_KEYS =
  `body bodies chat cookie dm log password raw secret token transcript timeline credential authorization
  payload chats cookies dms logs tokens credentials api_key api_keys private_key local_path auth_material message_text
  rawBody RawHTML apiKey APIKey apikey X-Api-Key API_KEY sentDMs access_token2 debug.log`.split(/\s+/);

test.each(PRIVATE_KEYS)("the key %s may hold no text, list or object", (key) => {
  for (const value of ["", "a", [], {}]) expect(pathsIn({ notes: [{ [key]: value }] })).toEqual([`notes[0].${key}`]);
  for (const value of [500, false, true, null]) expect(pathsIn({ [key]: value })).toEqual([]);
});

test.each("admin catalog login blog drawing tokenizer secretary somebody key api path message text_message".split(" "))(
  "the key %s is harmless",
  (key) => expect(pathsIn({ [key]: "a" })).toEqual([]),
);

test("a key that passed with a number is still judged where it holds text", () => {
  expect(pathsIn([{ token: 1 }, { token: "a" }, { token: "a" }])).toEqual(["[1].token", "[2].token"]);
});

test.each([
  "/home/operator/notes.txt",
  "see (/Users/operator)",
  "file:///home/operator/a",
  "/mnt/c/Users/operator",
  "/root/.ssh",
  "~/.config",
  "$HOME/notes",
  "C:\\Users\\operator",
  "c:/users/operator",
  "a restricted-value here",
  "SENSITIVE-VALUE",
  `use ${FAKE_TOKEN}`,
])("refuses %j as a value or a key, each time, and never repeats it", (text) => {
  const issues = publicSafetyIssues({ list: [text, text], map: { [text]: 1 } });
  expect(issues.map((issue) => issue.path)).toEqual(["list[0]", "list[1]", "map.(hidden key)"]);
  for (const { message } of issues) expect(message).not.toContain(text);
});

test.each([
  "https://example.com/home/about",
  "https://example.com/Users/42",
  "work/home/travel",
  "about ~5/day",
  "unrestricted-value and price-sensitive-values",
  "a sensitive value",
])("lets %j pass", (text) => expect(pathsIn(text)).toEqual([]));

test("names no key inside refused material", () => {
  expect(pathsIn({ cookies: { hunter2: FAKE_TOKEN } })).toEqual(["cookies"]);
});

test("stops at a cycle", () => {
  const loop = {};
  Object.assign(loop, { left: loop, right: loop });
  expect(publicSafetyIssues(loop)).toMatchObject([{ message: "is nested more than 32 levels deep" }]);
});

test.each(["/", "/home", "/mnt/c", "~", "c:\\", "restricted-", "A", "Aa", "AAs", "api_"])(
  "gets through a long run of %j, in a key and in a value",
  (unit) => {
    const run = unit.repeat(300_000 / unit.length);
    expect(pathsIn({ [`${run}_token`]: "a", note: `${run} /home/operator` })).toEqual(["(hidden key)", "note"]);
  },
);
