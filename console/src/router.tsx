import { createRootRoute, createRoute, createRouter, Navigate } from '@tanstack/react-router';
import { queryOf } from './api/client.ts';
import { PAGES } from './pages/all.ts';
import { Shell } from './shell/shell.tsx';
import { Empty } from './ui/empty.tsx';
import { Problem } from './ui/problem.tsx';

const root = createRootRoute({
  component: Shell,
  notFoundComponent: () => <Empty title="There is no such page">Choose one from the menu.</Empty>,
});

const getParentRoute = (): typeof root => root;

export const router = createRouter({
  routeTree: root.addChildren([
    ...PAGES.map(({ path, component }) => createRoute({ getParentRoute, path, component })),
    // A link that was used already, in a browser that is still signed in.
    createRoute({ getParentRoute, path: '/enter', component: () => <Navigate to="/" replace /> }),
  ]),
  defaultErrorComponent: ({ error }) => <Problem error={error} />,
  // Every value stays text. By default, a search for `1e3` would become a number.
  parseSearch: (text) => Object.fromEntries(new URLSearchParams(text)),
  stringifySearch: queryOf,
});
