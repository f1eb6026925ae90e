import { useQuery } from '@tanstack/react-query';
import { Gauge } from 'lucide-react';
import type { ReactNode } from 'react';
import { get, path } from '../../api/client.ts';
import type { ApiRecord, Session, Usage } from '../../api/types.ts';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { amount, clock, plain } from '../../words/format.ts';

const KINDS = { input: 'Input', output: 'Output', cacheRead: 'Cache read', cacheWrite: 'Cache write' };

type Spent = Pick<Usage['prompts'][number], 'tokens' | 'partial'>;

function Tokens({ spent }: { spent: Spent[] }): ReactNode {
  return Object.keys(KINDS).map((kind) => {
    const known = spent.flatMap(({ tokens }) => tokens[kind] ?? []);
    const isBound = known.length < spent.length || spent.some(({ partial }) => partial.includes(kind));
    const total = `${isBound ? '≥ ' : ''}${amount(known.reduce((sum, each) => sum + each, 0))}`;
    return <td key={kind}>{known.length ? total : 'unknown'}</td>;
  });
}

function Table({ prompts, records }: Usage & { records: ApiRecord[] }): ReactNode {
  const turns = new Map(
    records.flatMap(({ type, prompt, turn }) => (type === 'prompt.submitted' ? [[prompt, turn]] : [])),
  );
  const rows = prompts.flatMap(({ prompt, time, parts }) => {
    const turn = turns.get(prompt ?? '');
    const title = turn ? `Prompt ${turn}` : clock(Date.parse(time));
    return parts.map((part, at) => ({ key: `${prompt} ${at}`, title: at === 0 ? title : '', ...part }));
  });
  return (
    <table>
      <thead>
        <tr>
          {['Tokens', 'Agent', ...Object.values(KINDS)].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.key}>
            <td>{row.title}</td>
            <td>
              {plain([row.agent ? (row.agentType ?? 'subagent') : 'main', row.model].filter(Boolean).join(' · '))}
            </td>
            <Tokens spent={[row]} />
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <td>In all</td>
          <td />
          <Tokens spent={rows} />
        </tr>
      </tfoot>
    </table>
  );
}

export function UsageTable({
  session: { log, session, prompts },
  records,
}: {
  session: Session;
  records: ApiRecord[];
}): ReactNode {
  const address = path`/sessions/${log}/${session}/usage`;
  const query = useQuery({ queryKey: [address, prompts], queryFn: () => get<Usage>(address) });
  const none = (
    <Empty icon={Gauge} title="Its usage is unknown">
      Tokens are read from the host's own transcript, and none was found for this session.
    </Empty>
  );
  return (
    <Loaded query={query}>{(usage) => (usage.prompts.length ? <Table {...usage} records={records} /> : none)}</Loaded>
  );
}
