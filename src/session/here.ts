import { type InForce, Policies } from '../policy/policies.ts';
import type { Home } from '../system/home.ts';
import { policyRoots } from './locate.ts';

/** The policy that a session started in `folder` would meet. Looking changes nothing. */
export const policiesHere = (home: Home, folder: string = process.cwd()): Promise<InForce> =>
  new Policies(home, false).inForce(policyRoots({ start: folder, cwd: folder }));
