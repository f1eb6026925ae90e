import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { codeOf, messageOf } from '../../../src/event/error.ts';
import type { BundleVerification } from '../../../src/proof/verify-bundle.ts';
import { request } from '../api/client.ts';
import { useHas } from '../api/hooks.ts';
import type { ApiRecord } from '../api/types.ts';
import { download } from '../ui/download.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Notice, Sentence } from '../ui/notice.tsx';
import { count, plain } from '../words/format.ts';

async function verified(record: ApiRecord, withDetails: boolean): Promise<BundleVerification & { text: string }> {
  const { checkReceipt } = await import('../proof/check-receipt.ts');
  try {
    const text = await (await request('GET', `/records/${record.log}/${record.seq}/receipt`)).text();
    return { ...checkReceipt(text, record, withDetails), text };
  } catch (error) {
    if (codeOf(error) !== 'bad-proof') throw error;
    return { ok: false, fault: { message: messageOf(error) }, text: '' };
  }
}

export function Receipt({ record }: { record: ApiRecord }): ReactNode {
  // A team's server redacts details again and keeps no device's salts, so its receipts cannot prove them.
  const isTeam = useHas()('team');
  const query = useQuery({ queryKey: ['receipt', record], queryFn: () => verified(record, !isTeam), gcTime: 0 });
  const save = (text: string): void => download(`receipt-${record.seq}.json`, new Blob([text]));
  return (
    <Loaded query={query}>
      {(result) =>
        result.ok ? (
          <div className="stack">
            <Notice tone="good">
              <strong>Verified in this browser.</strong> The record is in a signed log of {count(result.size, 'record')}
              .
            </Notice>
            <small>
              Signed by <span className="mono">{plain(result.key)}</span>. Whoever holds that key could sign another
              past: only an anchor kept elsewhere rules that out.
              {isTeam && record.details && ' The receipt does not cover the details, such as paths and commands.'}
            </small>
            <div>
              <button type="button" onClick={() => save(result.text)}>
                <Download size={14} /> Save the receipt
              </button>
            </div>
          </div>
        ) : (
          <Notice tone="bad">
            <strong>Tampered.</strong>{' '}
            <Sentence text={`${result.fault.message} \`gatelog verify\` finds where the log was changed.`} />
          </Notice>
        )
      }
    </Loaded>
  );
}
