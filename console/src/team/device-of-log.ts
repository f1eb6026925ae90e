import { get } from '../api/client.ts';
import type { Device, DevicePage } from './types.ts';

const MOST_AT_ONCE = 40;

let gathering: { logs: number[]; page: Promise<DevicePage> } | undefined;

function gather(): NonNullable<typeof gathering> {
  const logs: number[] = [];
  const page = new Promise((resolve) => setTimeout(resolve)).then(() => {
    gathering = undefined;
    return get<DevicePage>('/keys', { logs: logs.join(',') });
  });
  return { logs, page };
}

/** The rows of a list each ask for their own, and share a request. Null for the workspace's own log. */
export async function deviceOfLog(log: number): Promise<Device | null> {
  if (!gathering || gathering.logs.length === MOST_AT_ONCE) gathering = gather();
  gathering.logs.push(log);
  return (await gathering.page).keys.find(({ logs }) => logs.includes(log)) ?? null;
}
