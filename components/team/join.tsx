import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo.tsx";
import { TextField } from "@/components/ui/field.tsx";
import { ActionForm, Submit } from "@/components/ui/form.tsx";
import { Notice } from "@/components/ui/notice.tsx";
import { Plain } from "@/components/ui/plain.tsx";
import { joinAction } from "./actions.ts";

function Frame({ children }: { children: ReactNode }) {
  return (
    <div className="mx-auto max-w-lg space-y-4 px-4 py-[15vh]">
      <Logo />
      <h1 className="font-semibold text-xl tracking-tight">Join as an operator</h1>
      {children}
    </div>
  );
}

export function Join({ token, invitedBy }: { token: string; invitedBy: string }) {
  return (
    <Frame>
      <p className="text-muted">
        <Plain text={invitedBy} /> invited you to review what agents plan to send, and to approve or deny it.
      </p>
      <ActionForm action={joinAction}>
        <input type="hidden" name="token" value={token} />
        <TextField
          required
          label="Your name"
          name="name"
          hint="It goes on record with each decision, and agents see it."
        />
        <Submit look="primary">Join</Submit>
      </ActionForm>
    </Frame>
  );
}

export function SpentInvitation() {
  return (
    <Frame>
      <Notice tone="warn">This invitation has been used or cancelled, has run out, or was not copied whole.</Notice>
      <p className="text-muted">
        Ask an operator for a new one. If it was meant for you and you have not used it, tell them: someone else may
        have.
      </p>
    </Frame>
  );
}

export function AlreadyJoined({ name }: { name: string }) {
  return (
    <Frame>
      <Notice>
        <p>
          You are signed in already, as <Plain text={name} />. This invitation is still unused: pass its link on.
        </p>
      </Notice>
    </Frame>
  );
}
