"use client";

import { usePathname } from "next/navigation";
import { Badge } from "@/components/ui/badge.tsx";
import { Link } from "@/components/ui/link.tsx";

const SCREENS = [
  { label: "Inbox", href: "/" },
  { label: "Plans", href: "/plans" },
  { label: "Outcomes", href: "/outcomes" },
  { label: "Sources", href: "/sources" },
  { label: "Preferences", href: "/preferences" },
  { label: "Ledger", href: "/ledger" },
  { label: "Settings", href: "/settings" },
];

export function Navigation({ waiting }: { waiting: number }) {
  const section = `/${usePathname().split("/")[1]}`;
  return (
    <nav
      aria-label="Main"
      className="order-last flex w-full flex-wrap gap-x-4 lg:order-none lg:w-auto lg:flex-1 lg:gap-x-5"
    >
      {SCREENS.map(({ label, href }) => (
        <Link
          key={href}
          href={href}
          aria-current={href === section ? "page" : undefined}
          className="flex h-9 items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 pt-0.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink lg:h-12"
        >
          {label} {href === "/" && waiting > 0 && <Badge tone="accent">{waiting.toLocaleString("en-US")}</Badge>}
        </Link>
      ))}
    </nav>
  );
}
