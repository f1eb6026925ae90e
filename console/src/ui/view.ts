import { useNavigate, useSearch } from '@tanstack/react-router';

export type View = Record<string, string | undefined>;

/** What the address says beyond the page, and the way to change part of it. Every view has its own address. */
export function useView(): [View, (change: View, replace?: boolean) => void] {
  const navigate = useNavigate();
  const change = (part: View, replace = false): void =>
    void navigate({ to: '.', search: (view: View) => ({ ...view, ...part }), replace, resetScroll: false });
  return [useSearch({ strict: false }), change];
}
