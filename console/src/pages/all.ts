import type { RouteComponent } from '@tanstack/react-router';
import {
  Activity,
  BadgeCheck,
  Building2,
  Cable,
  Eye,
  Fence,
  Inbox,
  KeyRound,
  LayoutDashboard,
  type LucideIcon,
  MessagesSquare,
  Settings,
  Users,
} from 'lucide-react';
import { useCaller, useHas } from '../api/hooks.ts';
import type { Permission } from '../api/types.ts';
import { ActivityPage } from './activity/activity-page.tsx';
import { ConnectionsPage } from './connections/connections-page.tsx';
import { OutcomesPage } from './outcomes/outcomes-page.tsx';
import { OverviewPage } from './overview/overview-page.tsx';
import { PoliciesPage } from './policies/policies-page.tsx';
import { ReviewsPage } from './reviews/reviews-page.tsx';
import { SessionPage } from './session/session-page.tsx';
import { SessionsPage } from './sessions/sessions-page.tsx';
import { SettingsPage } from './settings/settings-page.tsx';
import { KeysPage } from './team/keys-page.tsx';
import { MembersPage } from './team/members-page.tsx';
import { WitnessesPage } from './team/witnesses-page.tsx';
import { WorkspacePage } from './team/workspace-page.tsx';

interface MenuEntry {
  title: string;
  icon: LucideIcon;
  /** Goes there after `g`. */
  key: string;
  /** It is listed only where the server has this ability or feature, and the caller this permission. */
  feature?: string;
  needs?: Permission;
}

export const PAGES: { path: string; component: RouteComponent; menu?: MenuEntry }[] = [
  { path: '/', component: OverviewPage, menu: { title: 'Overview', icon: LayoutDashboard, key: 'o' } },
  { path: '/reviews', component: ReviewsPage, menu: { title: 'Reviews', icon: Inbox, key: 'r' } },
  { path: '/activity', component: ActivityPage, menu: { title: 'Activity', icon: Activity, key: 'a' } },
  { path: '/sessions', component: SessionsPage, menu: { title: 'Sessions', icon: MessagesSquare, key: 's' } },
  { path: '/sessions/$log/$session', component: SessionPage },
  { path: '/outcomes', component: OutcomesPage, menu: { title: 'Outcomes', icon: BadgeCheck, key: 'u' } },
  { path: '/policies', component: PoliciesPage, menu: { title: 'Policies', icon: Fence, key: 'p' } },
  { path: '/connections', component: ConnectionsPage, menu: { title: 'Connections', icon: Cable, key: 'c' } },
  { path: '/witnesses', component: WitnessesPage, menu: { title: 'Witnesses', icon: Eye, key: 'w', feature: 'team' } },
  { path: '/members', component: MembersPage, menu: { title: 'Members', icon: Users, key: 'm', feature: 'team' } },
  {
    path: '/keys',
    component: KeysPage,
    menu: { title: 'Keys', icon: KeyRound, key: 'e', feature: 'team', needs: 'manage' },
  },
  {
    path: '/workspace',
    component: WorkspacePage,
    menu: { title: 'Workspace', icon: Building2, key: 't', feature: 'team', needs: 'manage' },
  },
  { path: '/settings', component: SettingsPage, menu: { title: 'Settings', icon: Settings, key: ',' } },
];

export function useMenu(): (MenuEntry & { path: string })[] {
  const has = useHas();
  const { permissions = [] } = useCaller().data ?? {};
  const entries = PAGES.flatMap(({ path, menu }) => (menu ? { path, ...menu } : []));
  return entries.filter(({ feature, needs = 'read' }) => (!feature || has(feature)) && permissions.includes(needs));
}
