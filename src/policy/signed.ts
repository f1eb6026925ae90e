// A team's policy as it travels: one statement, signed by the workspace.
import { utf8 } from '../proof/bytes.ts';
import { signs, type VerifierKey } from '../proof/verifier-key.ts';
import type { PolicyFile } from './schema.ts';

/** The workspace's settings that a device must know without asking. */
export type Posture = { details: boolean; heldText: boolean; holdsInOutage: 'closed' | 'open' };

export type TeamPolicy = {
  /** The name of the workspace's key. */
  workspace: string;
  version: number;
  /** Orders versions, also across a restore of the server: it rises with each, and keeps up with the clock. */
  issued: number;
  posture: Posture;
  file: PolicyFile;
};

export interface SignedPolicy {
  /** A `TeamPolicy`, as canonical JSON. */
  statement: string;
  signature: string;
}

export const policyMessage = (statement: string): Uint8Array => utf8(`gatelog team policy 1\n${statement}`);

/** Undefined unless this workspace signed it, for itself. */
export function openPolicy({ statement, signature }: SignedPolicy, key: VerifierKey): TeamPolicy | undefined {
  if (!signs(key, policyMessage(statement), signature)) return undefined;
  const policy: TeamPolicy = JSON.parse(statement);
  return policy.workspace === key.name ? policy : undefined;
}
