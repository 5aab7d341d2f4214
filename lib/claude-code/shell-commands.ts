import { parseScript, tooIntricate } from "./shell-syntax.ts";

/** A program by its bare name, and its arguments. */
export type ShellCommand = { program: string; args: string[] };

const names = (list: string) => new Set(list.split(/\s+/));

const KEYWORDS = names("! { if then elif else while until do");

/** Programs that run a text as a script. */
const SHELLS = names("sh bash zsh dash ksh fish pwsh powershell cmd eval source . trap ssh su script watch parallel");

/** Programs that run some of their arguments as a command. */
const WRAPPERS = names(`env sudo doas command builtin exec time timeout nice ionice nohup setsid stdbuf flock xargs find
  coproc function busybox caffeinate direnv dotenv cross-env mise op uv uvx
  node nodejs tsx bun deno npx bunx pnpx npm pnpm yarn corepack`);

/** As in `env -S 'a b'` and `npx -c 'a b'`. */
const SCRIPT_OPTION = /^(?:-c|-S|--call|--command|--split-string)(?:=|$)/;

const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
const MAX_SCRIPT_DEPTH = 8;
const MAX_WRAPPED_WORDS = 2000;

/** `gatebook` for /opt/gatebook/dist/gatebook.js, gatebook@latest and Gatebook.cmd alike. */
export function programName(word: string): string {
  const file = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1).toLowerCase();
  return (file.split("@")[0] ?? "").replace(/\.(?:[cm]?js|exe|cmd)$/, "");
}

type IsOpaque = (command: ShellCommand) => boolean;

const wraps = ({ program, args }: ShellCommand): boolean =>
  WRAPPERS.has(program) || SHELLS.has(program) || (program === "gatebook" && args.includes("exec"));

/** Each wrapper has options of its own, so any word after one may start the command. */
function unwrapped(words: string[], isOpaque: IsOpaque): ShellCommand[] {
  const start = words.findIndex((word) => !KEYWORDS.has(word) && !ASSIGNMENT.test(word));
  const commands: ShellCommand[] = [];
  for (let index = start; index >= 0 && index < words.length; index++) {
    const command = { program: programName(words[index] ?? ""), args: words.slice(index + 1) };
    commands.push(command);
    if (isOpaque(command) || (index === start && !wraps(command))) break;
    if (words.length > MAX_WRAPPED_WORDS) throw tooIntricate();
  }
  return commands;
}

const runsText = ({ program, args }: ShellCommand, index: number): boolean =>
  // After a wrapper, a dot is a folder.
  (SHELLS.has(program) && (program !== "." || index === 0)) ||
  (WRAPPERS.has(program) && args.some((arg) => SCRIPT_OPTION.test(arg)));

/** Every command that a script may run, erring towards too many. What an opaque command runs in turn is left out. */
export function* commandsIn(text: string, isOpaque: IsOpaque = () => false, depth = 0): Generator<ShellCommand> {
  if (depth > MAX_SCRIPT_DEPTH) throw tooIntricate();
  const { commands, inputs } = parseScript(text);
  let hasShell = false;
  for (const words of commands) {
    const found = unwrapped(words, isOpaque);
    hasShell ||= found.some(runsText);
    yield* found;
  }
  if (!hasShell) return;

  // A shell may get its script as an argument, through a pipe or from a here-document.
  for (const inner of [...commands.flat(), ...inputs]) {
    if (/\s/.test(inner)) yield* commandsIn(inner.replace(SCRIPT_OPTION, ""), isOpaque, depth + 1);
  }
}
