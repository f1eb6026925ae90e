import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { beginHere, verifyHere, withOutcomes } from '../../engine/outcomes-here.ts';
import { listContracts } from '../../outcomes/operations/contracts.ts';
import { policiesHere } from '../../session/here.ts';
import type { Home } from '../../system/home.ts';
import { teamLink } from '../../team/device/link.ts';
import type { Outcomes } from '../abilities.ts';

const via = 'api';

const folderAt = (given = ''): string => resolve(homedir(), given);

export const laptopOutcomes = (home: Home): Outcomes => ({
  contracts: async (folder) => listContracts((await policiesHere(home, folderAt(folder))).policy),
  begin: ({ contract, parameters, folder }) => beginHere(home, contract, parameters, { via, cwd: folderAt(folder) }),
  verify: ({ id }, verifying) => verifyHere(home, id, { ...verifying, via }, teamLink(home)),
  sealing: async ({ project }, work) => withOutcomes(home, (await policiesHere(home, folderAt(project))).policy, work),
});
