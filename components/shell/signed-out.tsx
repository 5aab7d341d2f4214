import { Announcer } from "@/components/ui/announcer.tsx";
import { Copyable } from "@/components/ui/copyable.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { Logo } from "./logo.tsx";

export function SignedOut({ command, spentLink }: { command: string; spentLink: boolean }) {
  return (
    <Announcer>
      <div className="mx-auto max-w-lg space-y-4 px-4 py-[15vh]">
        <Logo />
        <h1 className="font-semibold text-xl tracking-tight">Sign in with a link</h1>
        {spentLink && <Notice tone="warn">That link has been used, has run out, or was not copied whole.</Notice>}
        <p className="text-muted">
          Open the link that Gatebook printed when it started. For a fresh one, run this in a terminal on the machine
          where Gatebook runs:
        </p>
        <Copyable text={command} />
      </div>
    </Announcer>
  );
}
