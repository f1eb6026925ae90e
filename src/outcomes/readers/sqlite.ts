import { join } from 'node:path';
import { asList, asObject } from '../../event/json.ts';
import type { ReadBacks } from '../../policy/contract.ts';
import { packageFolder } from '../../system/build.ts';
import { parseJson, quoted } from './content.ts';
import { preparePath } from './paths.ts';
import { bind, judgeRows } from './query.ts';
import type { Reader } from './reader.ts';
import { runProgram } from './run-program.ts';

export const sqlite: Reader<ReadBacks['sqlite']> = {
  basis: () => 'reproduced',
  prepare(readBack, values, folder) {
    const find = preparePath(readBack.path, values, folder);
    const bound = bind(readBack.query, values, () => '?');
    return async ({ signal }) => {
      // The driver cannot be interrupted, so the query gets a process of its own, which can be.
      const program = [process.execPath, join(packageFolder(), 'lib', 'sqlite-query.cjs')];
      const { status, stdout, stderr } = await runProgram(program, {
        input: JSON.stringify({ path: find(), ...bound }),
        signal,
      });
      if (status === 0) return judgeRows(readBack, asList(parseJson(stdout)).map(asObject), values);
      const is = /locked|unable to open/.test(stderr) ? 'unseen' : 'barred';
      return { is, finding: 'SQLite could not run the query.', seen: quoted(stderr) };
    };
  },
};
