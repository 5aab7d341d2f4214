import { SelectField } from "@/components/ui/field.tsx";

export function AgentField({ agents }: { agents: string[] }) {
  const options = agents.map((name) => ({ value: name, label: name }));
  return (
    <SelectField
      label="Agent"
      name="agent"
      options={options}
      hint="Only this agent can claim the plan’s calls."
      className="max-w-xs"
    />
  );
}
