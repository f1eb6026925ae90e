import type { LoggedRecord } from './machine.ts';

export function ofType(records: LoggedRecord[], type: string): LoggedRecord[] {
  return records.filter((record) => record.type === type);
}
