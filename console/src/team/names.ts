// Records name logs and actors by id. On a team's server, these give the names that people know.
import { useQuery } from '@tanstack/react-query';
import { NAMES } from '../api/cache.ts';
import { get } from '../api/client.ts';
import { gathered } from '../api/gathered.ts';
import { useHas } from '../api/hooks.ts';
import { plain } from '../words/format.ts';
import type { Device, DevicePage, Member, MemberPage } from './types.ts';

/** A list asks for names with every row that comes into view. */
const FRESH_MS = 60_000;
const MEMBER_ID = /^u_\w{1,32}$/;

const membersWith = gathered((ids: string[]) => get<MemberPage>('/members', { ids: ids.join(',') }));
const devicesWith = gathered((logs: number[]) => get<DevicePage>('/keys', { logs: logs.join(',') }));

export const nameOf = ({ name, email, id }: Member): string => plain(name ?? email ?? id);

/** The id itself, where it is no member's. */
export function useMemberName(id: string): string {
  const { data } = useQuery({
    queryKey: [NAMES, 'member', id],
    queryFn: async () => (await membersWith(id)).members.find((member) => member.id === id) ?? null,
    staleTime: FRESH_MS,
    enabled: useHas()('team') && MEMBER_ID.test(id),
  });
  return data ? nameOf(data) : plain(id);
}

export const MemberName = ({ id }: { id: string }): string => useMemberName(id);

/** Null for the workspace's own log. Undefined on a laptop, and until it is known. */
export const useDeviceOf = (log: number): Device | null | undefined =>
  useQuery({
    queryKey: [NAMES, 'device', log],
    queryFn: async () => (await devicesWith(log)).keys.find(({ logs }) => logs.includes(log)) ?? null,
    staleTime: FRESH_MS,
    enabled: useHas()('team'),
  }).data;

/** Such as `laptop · Ada`. */
export function useDeviceName(log: number): string | undefined {
  const device = useDeviceOf(log);
  const member = useMemberName(device?.member ?? '');
  return device ? [plain(device.name), member].filter(Boolean).join(' · ') : undefined;
}
