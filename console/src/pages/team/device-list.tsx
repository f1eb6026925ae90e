import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLive } from '../../api/hooks.ts';
import { useMemberName } from '../../team/names.ts';
import type { Device } from '../../team/types.ts';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Table } from '../../ui/table.tsx';
import { amount, plain } from '../../words/format.ts';

const MOST = 100;

interface Props {
  title: string;
  columns: Record<string, (device: Device) => ReactNode>;
  /** Those for which this is true come first. */
  isUrgent?(device: Device): boolean;
}

/** A fleet is too large to show whole, so it is searched. */
export function DeviceList({ title, columns, isUrgent = () => false }: Props): ReactNode {
  const [wanted, setWanted] = useState('');
  const memberName = useMemberName();
  const whose = ({ member }: Device): string => (member ? memberName(member) : 'Shared');
  const search = (
    <input
      type="search"
      aria-label="Find a device"
      placeholder="Device or person"
      onChange={({ target }) => setWanted(target.value.toLowerCase())}
    />
  );
  function list({ keys }: { keys: Device[] }): ReactNode {
    const found = keys
      .filter((device) => !wanted || `${device.name} ${whose(device)}`.toLowerCase().includes(wanted))
      .reverse();
    const rows = found.sort((a, b) => Number(isUrgent(b)) - Number(isUrgent(a))).slice(0, MOST);
    if (rows.length === 0) {
      return (
        <Empty icon={KeyRound} title={wanted ? 'No device fits' : 'No device yet'}>
          An owner makes a key for each device, which then runs <code>gatelog join {location.origin}</code>
        </Empty>
      );
    }
    return (
      <>
        <Table
          label={title}
          rows={rows}
          columns={{ Device: ({ name }) => <strong>{plain(name)}</strong>, Whose: whose, ...columns }}
        />
        {found.length > MOST && (
          <p className="foot">{`And ${amount(found.length - MOST)} more. Search to find one.`}</p>
        )}
      </>
    );
  }
  return (
    <Panel title={title} aside={search} flush>
      <Loaded query={useLive<{ keys: Device[] }>('/keys')}>{list}</Loaded>
    </Panel>
  );
}
