// Records name logs and actors by id. On a team's server, these give the names that people know.
import { useFetched, useHas } from '../api/hooks.ts';
import { plain } from '../words/format.ts';
import type { Device, Member } from './types.ts';

const byLog = new WeakMap<Device[], Map<number, Device>>();

export const nameOf = ({ name, email, id }: Member): string => plain(name ?? email ?? id);

export function useMemberName(): (id: string) => string {
  const { members = [] } = useFetched<{ members: Member[] }>('/members', useHas()('team')).data ?? {};
  return (id) => {
    const member = members.find((each) => each.id === id);
    return member ? nameOf(member) : plain(id);
  };
}

export const useDevices = (): Device[] | undefined =>
  useFetched<{ keys: Device[] }>('/keys', useHas()('team')).data?.keys;

/** Undefined on a laptop, and for the workspace's own log. */
export function useDeviceOf(log: number): Device | undefined {
  const devices = useDevices();
  if (!devices) return undefined;
  if (!byLog.has(devices))
    byLog.set(devices, new Map(devices.flatMap((device) => device.logs.map((each) => [each, device]))));
  return byLog.get(devices)?.get(log);
}

/** Such as `laptop · Ada`. */
export function useDeviceName(log: number): string | undefined {
  const [device, memberName] = [useDeviceOf(log), useMemberName()];
  return device && [plain(device.name), ...(device.member ? [memberName(device.member)] : [])].join(' · ');
}
