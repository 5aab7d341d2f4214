import type { ReactNode } from "react";
import { Plain } from "@/components/ui/plain.tsx";

export function Outside({ href, children }: { href: string; children: ReactNode }) {
  return (
    <a href={href} target="_blank" rel="noreferrer" className="link">
      {children}
    </a>
  );
}

export function Bullets({ title, items }: { title: string; items: string[] }) {
  if (items.length === 0) return null;
  return (
    <div className="space-y-1">
      <h3 className="eyebrow">{title}</h3>
      <ul className="list-disc space-y-0.5 pl-4">
        {items.map((item) => (
          <li key={item}>
            <Plain text={item} />
          </li>
        ))}
      </ul>
    </div>
  );
}
