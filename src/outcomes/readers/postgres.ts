import { Socket } from 'node:net';
import { userInfo } from 'node:os';
import type { ClientConfig } from 'pg';
import { codeOf, messageOf } from '../../event/error.ts';
import type { JsonObject } from '../../event/json.ts';
import type { ReadBacks } from '../../policy/contract.ts';
import { quoted } from './content.ts';
import { type Bound, bind, judgeRows } from './query.ts';
import { type Access, barred, MAX_BYTES, type Reader, respectAirgap } from './reader.ts';

const STATEMENT_TIMEOUT_MS = 9000;
/** SQLSTATE classes that a retry cannot mend: bad data, a write, a refused sign-in, no such database, a bad query. */
const LASTING = /^(0A|22|25|28|3D|42)...$/;

/** Everything is spelled out, since the driver would take what is left open from the caller's environment. */
function settingsOf(url: URL, credential = ''): ClientConfig & { host: string } {
  const mode = url.searchParams.get('sslmode') ?? 'disable';
  const user = decodeURIComponent(url.username) || userInfo().username;
  return {
    host: url.searchParams.get('host') ?? decodeURIComponent(url.hostname).replace(/^\[|\]$/g, ''),
    port: Number(url.port || 5432),
    user,
    database: decodeURIComponent(url.pathname.slice(1)) || user,
    password: () => credential,
    ssl: mode !== 'disable' && { rejectUnauthorized: true },
    options: '-c default_transaction_read_only=on',
    statement_timeout: STATEMENT_TIMEOUT_MS,
    application_name: 'gatelog',
  };
}

async function rowsOf(settings: ClientConfig, bound: Bound, { signal }: Access): Promise<JsonObject[]> {
  const { Client } = (await import('pg')).default;
  const socket = new Socket({ signal });
  const client = new Client({ ...settings, stream: () => socket });
  // A broken connection also rejects the step that waits on it.
  client.on('error', () => undefined);
  try {
    await client.connect();
    client.connection.stream.on('data', () => {
      if (socket.bytesRead > MAX_BYTES) socket.destroy(barred('The rows are larger than 4 MB.'));
    });
    await client.query('BEGIN READ ONLY');
    // A named statement goes by the extended protocol, which takes one command only.
    const { rows } = await client.query({ name: 'gatelog', ...bound });
    await client.end();
    return JSON.parse(JSON.stringify(rows));
  } finally {
    socket.destroy();
  }
}

export const postgres: Reader<ReadBacks['postgres']> = {
  basis: () => 'witnessed',
  prepare(readBack, values) {
    const bound = bind(readBack.query, values, (nth) => `$${nth}`);
    const url = new URL(readBack.url);
    return async (access) => {
      const settings = settingsOf(url, access.credential);
      if (!settings.host.startsWith('/')) respectAirgap(access, settings.host === '::1' ? 'localhost' : settings.host);
      try {
        return judgeRows(readBack, await rowsOf(settings, bound, access), values);
      } catch (error) {
        const code = codeOf(error) ?? '';
        if (!LASTING.test(code)) throw error;
        return { is: 'barred', finding: `PostgreSQL refused (SQLSTATE ${code}).`, seen: quoted(messageOf(error)) };
      }
    };
  },
};
