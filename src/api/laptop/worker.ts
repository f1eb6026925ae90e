// The entry of a worker thread, which does one job.
import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { GatelogError } from '../../event/error.ts';
import { ifPossible } from '../../system/attempt.ts';
import { JOBS, type Jobs } from './jobs.ts';

const WHOLE_LOG: (keyof Jobs)[] = ['verify', 'replay', 'export'];

const { name, args } = workerData as { name: keyof Jobs; args: unknown[] };

// Hooks come first. On Linux this lowers the one thread, and elsewhere the console's whole process.
if (WHOLE_LOG.includes(name)) ifPossible(() => setPriority(constants.priority.PRIORITY_BELOW_NORMAL));

void (JOBS[name] as (...given: unknown[]) => Promise<unknown>)(...args).then(
  (value) => parentPort?.postMessage({ value }),
  (error: unknown) => {
    if (!(error instanceof GatelogError)) throw error;
    parentPort?.postMessage({ failure: [error.code, error.message, error.hint] });
  },
);
