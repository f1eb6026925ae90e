import type { Response } from '../../event/decision.ts';

export interface Rule {
  /** Stable: policies and sealed records name it. */
  id: string;
  response: Response;
  reason: string;
  safer: string;
}
