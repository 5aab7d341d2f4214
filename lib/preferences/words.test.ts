import { expect, test } from "vitest";
import { termsOf } from "./words.ts";

test.each([
  "promise promises promised promising",
  "reply replies replied replying",
  "post posts posted posting",
  "launch launches launched launching",
  "drop drops dropped dropping",
  "price prices priced pricing",
  "address addresses addressed",
  "status statuses",
  "need needs needed",
  "agree agrees agreed agreeing",
  "use uses used using",
  "succeed succeeds succeeded succeeding",
  "short shortly",
  "greeting greetings greet",
  "Café CAFE cafe\u0301 ｃａｆｅ",
  "team team's team’s",
])("%s are one term", (forms) => {
  const terms = termsOf(forms);
  expect(terms).toEqual(forms.split(" ").map(() => terms[0]));
});

test.each(["thing the", "red ring", "string strong", "app apply", "100 10"])("%s stay apart", (words) => {
  const [first, second] = words.split(" ").map(termsOf);
  expect(first).not.toEqual(second);
});

test.each([
  ["Don't use it in the X thread", ["us", "x", "thread"]],
  ["outreach.reply github_channel", ["outreach", "reply", "github", "channel"]],
  ["免费试用", ["免费", "费试", "试用", "免", "费", "试", "用"]],
  ["用GitHub发", ["用", "github", "发"]],
  ["ﾒｰﾙ", ["メー", "ール"]],
  ["हिन्दी Цена", ["हिन्दी", "цена"]],
  ["🎉 !!", []],
])("%s", (text, terms) => expect(termsOf(text)).toEqual(terms));
