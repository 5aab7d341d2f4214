import { pauseAction } from "@/components/approvals/actions.ts";
import { pageContext } from "@/lib/server/session.ts";

export default async function SettingsPage() {
  const { actor } = await pageContext();
  return <form action={pauseAction.bind(null, true) as () => never}>{actor.name}</form>;
}
