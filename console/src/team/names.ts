// Records name logs and actors by id. On a team's server, these give the names that people know.
import { useQuery } from '@tanstack/react-query';
import { NAMES } from '../api/cache.ts';
import { get } from '../api/client.ts';
import { useHas } from '../api/hooks.ts';
import { plain } from '../words/format.ts';
import { deviceOfLog } from './device-of-log.ts';
import type { Device, Member } from './types.ts';

/** A list asks for names with every row that comes into view. */
const FRESH_MS = 60_000;

export const nameOf = ({ name, email, id }: Member): string => plain(name ?? email ?? id);

export function useMemberName(): (id: string) => string {
  const { data: names } = useQuery({
    queryKey: [NAMES, 'members'],
    queryFn: async () => {
      const { members } = await get<{ members: Member[] }>('/members');
      return new Map(members.map((member) => [member.id, nameOf(member)]));
    },
    staleTime: FRESH_MS,
    enabled: useHas()('team'),
  });
  return (id) => names?.get(id) ?? plain(id);
}

/** Undefined on a laptop, and for the workspace's own log. */
export const useDeviceOf = (log: number): Device | undefined =>
  useQuery({ queryKey: [NAMES, log], queryFn: () => deviceOfLog(log), staleTime: FRESH_MS, enabled: useHas()('team') })
    .data ?? undefined;

/** Such as `laptop · Ada`. */
export function useDeviceName(log: number): string | undefined {
  const [device, memberName] = [useDeviceOf(log), useMemberName()];
  return device && [plain(device.name), ...(device.member ? [memberName(device.member)] : [])].join(' · ');
}
