import { GatelogError } from '../../event/error.ts';
import type { Json } from '../../event/json.ts';
import { contractsOf } from '../../outcomes/operations/contracts.ts';
import { completed } from '../../outcomes/operations/expectation.ts';
import { verdictOf } from '../../outcomes/operations/judge.ts';
import { readBackOf } from '../../outcomes/readers/read-back.ts';
import type { Contract } from '../../policy/contract.ts';
import type { TeamPolicy } from '../../policy/signed.ts';
import type { Device } from '../access/keys.ts';
import { seal } from '../logs/seal.ts';
import { currentPolicy } from '../policy/versions.ts';
import type { TeamDb } from '../store/store.ts';
import type { Keeping } from '../vault.ts';
import { meansOf } from './credentials.ts';
import { hashOfContract, type Verification, type VerificationReply } from './protocol.ts';

/** Only owners save the policy, and its check lets no such contract run a command or read a file. */
export async function serverContracts(db: TeamDb, workspace: string): Promise<Contract[]> {
  const { file }: TeamPolicy = JSON.parse((await currentPolicy(db, workspace)).statement);
  return contractsOf(file).filter(({ server }) => server);
}

async function contractFor(db: TeamDb, workspace: string, { contract: name, hash }: Verification): Promise<Contract> {
  const contract = (await serverContracts(db, workspace)).find((each) => each.name === name);
  if (!contract)
    throw new GatelogError('not-found', "The team's policy has no such contract for the server.", 'Ask an owner.');
  if (hash === undefined || hash === hashOfContract(contract)) return contract;
  throw new GatelogError(
    'conflict',
    "The team's contract is not the one that the operation began under.",
    'Begin another operation.',
  );
}

/** Looks once. The device gives the parameters and nothing else, and is told nothing of what was read. */
export async function verifyForDevice(
  keeping: Keeping,
  { key, workspace }: Device,
  asked: Verification,
): Promise<VerificationReply> {
  const { store } = keeping;
  const contract = await contractFor(store.db, workspace.id, asked);
  const { parameters } = completed({ contract, parameters: {}, folder: '' }, asked.parameters);
  const { is, finding } = await readBackOf(contract, parameters, '').look(meansOf(keeping, workspace.id));
  const verdict = verdictOf({ is, finding }, asked.late);
  const fields = { device: key.id, operation: asked.operation, contract: contract.name, verdict };
  await store.transact(async (tx) => {
    const news = await tx.db
      .insertInto('verdicts')
      .values(fields)
      .onConflict((conflict) =>
        conflict
          .columns(['device', 'operation', 'contract'])
          .doUpdateSet({ verdict })
          .where('verdicts.verdict', '<>', verdict),
      )
      .returning('verdict')
      .executeTakeFirst();
    const [content, details] = [
      { expectation: { contract, parameters } as Json },
      workspace.settings.details ? { parameters, finding } : undefined,
    ];
    if (news)
      await seal(tx, workspace, { type: 'contract.judged', fields, content, details }, { actor: key.id, via: 'key' });
  });
  return { verdict, is, finding };
}
