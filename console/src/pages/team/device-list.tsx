import { KeyRound } from 'lucide-react';
import type { ReactNode } from 'react';
import { MemberName } from '../../team/names.ts';
import type { Device, DevicePage } from '../../team/types.ts';
import { Empty } from '../../ui/empty.tsx';
import { Searched } from '../../ui/searched.tsx';
import { Table } from '../../ui/table.tsx';
import { plain } from '../../words/format.ts';

type Columns = Record<string, (device: Device) => ReactNode>;

const FIRST: Columns = {
  Device: ({ name }) => <strong>{plain(name)}</strong>,
  Whose: ({ member }) => (member ? <MemberName id={member} /> : 'Nobody'),
};

export function DeviceList({ title, columns }: { title: string; columns: Columns }): ReactNode {
  return (
    <Searched<DevicePage> title={title} address="/keys" label="Find a device" placeholder="Device or person">
      {({ keys }, isSearched) =>
        keys.length > 0 ? (
          <Table label={title} rows={keys} columns={{ ...FIRST, ...columns }} />
        ) : (
          <Empty icon={KeyRound} title={isSearched ? 'No device fits' : 'No device yet'}>
            An owner makes a key for each device, which then runs <code>gatelog join {location.origin}</code>
          </Empty>
        )
      }
    </Searched>
  );
}
