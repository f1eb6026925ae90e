export type { DevicePage, Fleet } from '../../../src/api/team/find-devices.ts';
export type { MemberPage } from '../../../src/api/team/find-members.ts';
export type { Witness } from '../../../src/api/team/routes/witnesses.ts';
export type { Member } from '../../../src/api/team/schemas.ts';
export type { DeviceSummary as Device } from '../../../src/team/access/devices.ts';
export type { JoinRule, Settings } from '../../../src/team/settings.ts';
export type { SiemState } from '../../../src/team/siem/destination.ts';
export type { SightingPage } from '../../../src/team/witnesses/findings.ts';

export interface Ways {
  provider: string | null;
  several: boolean;
}

export interface DeviceProblem {
  device: string;
  kind: string;
  message: string;
  since: string;
  alarm: boolean;
}
