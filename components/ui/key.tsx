export function Key({ children }: { children: string }) {
  return (
    <kbd className="whitespace-nowrap rounded border bg-sunken px-1.5 py-px font-mono text-muted text-xs">
      {children}
    </kbd>
  );
}
