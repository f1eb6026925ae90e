import type { Finding } from './host.ts';

export const fault = (what: string, fix: string): Finding => ({ level: 'fault', what, fix });
