import {
  BadgeCheck,
  Bot,
  CircleAlert,
  CornerDownRight,
  Dot,
  Fence,
  FilePen,
  FileText,
  Globe,
  Inbox,
  type LucideIcon,
  MessageSquare,
  MessageSquareReply,
  Plug,
  ShieldAlert,
  Terminal,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApiRecord } from '../api/types.ts';

/** By a call's class, or else by the family of the record's type. */
const ICONS = new Map<unknown, LucideIcon>([
  ['shell', Terminal],
  ['fs_read', FileText],
  ['fs_write', FilePen],
  ['file', FilePen],
  ['network', Globe],
  ['mcp', Plug],
  ['agent_dispatch', Bot],
  ['subagent', Bot],
  ['skill', Wrench],
  ['other', Wrench],
  ['tool', CornerDownRight],
  ['prompt', MessageSquare],
  ['reply', MessageSquareReply],
  ['review', Inbox],
  ['plan', Inbox],
  ['policy', Fence],
  ['claim', BadgeCheck],
  ['operation', BadgeCheck],
  ['finding', ShieldAlert],
  ['taint', ShieldAlert],
  ['gap', CircleAlert],
]);

export function RecordIcon({ record }: { record: ApiRecord }): ReactNode {
  const Icon = ICONS.get(record.type === 'tool.requested' ? record.class : record.type.split('.')[0]) ?? Dot;
  return <Icon size={14} className="muted" />;
}
