import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLive } from '../../api/hooks.ts';
import { useMemberName } from '../../team/names.ts';
import type { Device, DevicePage } from '../../team/types.ts';
import { Empty } from '../../ui/empty.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Table } from '../../ui/table.tsx';
import { useSettled } from '../../ui/use-settled.ts';
import { plain } from '../../words/format.ts';

interface Props {
  title: string;
  columns: Record<string, (device: Device) => ReactNode>;
}

/** A fleet is too large to show whole, so it is searched. */
export function DeviceList({ title, columns }: Props): ReactNode {
  const [wanted, setWanted] = useState('');
  const memberName = useMemberName();
  const whose = ({ member }: Device): string => (member ? memberName(member) : 'Nobody');
  const search = (
    <input
      type="search"
      aria-label="Find a device"
      placeholder="Device or person"
      onChange={({ target }) => setWanted(target.value.trim())}
    />
  );
  function list({ keys: rows, next }: DevicePage): ReactNode {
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
        {next !== undefined && <p className="foot">There are more. Search to find one.</p>}
      </>
    );
  }
  return (
    <Panel title={title} aside={search} flush>
      <Loaded query={useLive<DevicePage>('/keys', { q: useSettled(wanted) })}>{list}</Loaded>
    </Panel>
  );
}
