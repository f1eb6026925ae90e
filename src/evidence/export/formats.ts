import { bundleText } from '../../ledger/query-bundles.ts';
import { agentReceipts } from './agent-receipts.ts';
import { csv } from './csv.ts';
import { ocsf } from './ocsf.ts';
import type { Exporter } from './shown.ts';

export const EXPORTERS = {
  bundle: bundleText,
  'agent-receipts': agentReceipts,
  ocsf,
  csv,
} satisfies Record<string, Exporter>;

export type Format = keyof typeof EXPORTERS;
