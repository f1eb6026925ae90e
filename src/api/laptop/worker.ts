// The entry of a worker thread, which does one job.
import { parentPort, workerData } from 'node:worker_threads';
import { GatelogError } from '../../event/error.ts';
import { lowerThread, WHOLE_LOG } from './give-way.ts';
import { JOBS, type Jobs } from './jobs.ts';

const { name, args } = workerData as { name: keyof Jobs; args: unknown[] };

if (WHOLE_LOG.includes(name)) lowerThread();

void (JOBS[name] as (...given: unknown[]) => Promise<unknown>)(...args).then(
  (value) => parentPort?.postMessage({ value }),
  (error: unknown) => {
    if (!(error instanceof GatelogError)) throw error;
    parentPort?.postMessage({ failure: [error.code, error.message, error.hint] });
  },
);
