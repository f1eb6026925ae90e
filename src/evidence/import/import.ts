import { Replay, type Replayed } from '../../engine/replay.ts';
import type { Surroundings } from '../../engine/situate.ts';
import { newTally, type Transcript } from '../../event/transcript.ts';
import { digestOf } from '../../ledger/identity.ts';
import type { Ledger } from '../../ledger/ledger.ts';
import { Audit } from './audit.ts';
import { Batch } from './batch.ts';
import { Recorded } from './recorded.ts';

export interface Importing {
  ledger: Ledger;
  around: Surroundings;
  /** Hears how many bytes are done. */
  progress?: (bytes: number) => void;
}

const NOT_REPLAYED: Replayed = () => () => [];

/** Reads as far as the first event without a record. */
function hasNews(transcript: Transcript, recorded: Recorded): boolean {
  for (const past of transcript.read(newTally())) {
    if ('event' in past && recorded.numberOf(past) === undefined) return true;
  }
  return false;
}

/** Says whether all of it is now recorded. */
async function importOne(transcript: Transcript, job: Importing, recorded: Recorded, audit: Audit): Promise<boolean> {
  const replay = new Replay(job.ledger.identity, job.around);
  const unreadable = audit.tally.unreadable.length;
  let batch = new Batch(job.ledger, replay, recorded);
  // Recorded events are replayed only for what new ones need to know.
  const replaysAll = hasNews(transcript, recorded.apart());
  let isWhole = true;
  const seal = (): void => {
    for (const sealed of batch.seal()) audit.take(sealed);
    batch = new Batch(job.ledger, replay, recorded);
    job.progress?.(audit.tally.bytes);
  };
  for (const past of transcript.read(audit.tally)) {
    if (!('event' in past) || batch.has(past)) continue;
    const known = recorded.numberOf(past);
    if (known === undefined && recorded.isUnderWay(past)) isWhole = false;
    else if (known === undefined || replaysAll) batch.add({ past, known, replayed: await replay.gather(past) });
    else batch.add({ past, known, replayed: NOT_REPLAYED });
    if (batch.isFull) seal();
  }
  seal();
  return isWhole && audit.tally.unreadable.length === unreadable;
}

/** Seals each event that has no record yet, with what the policy would have said of it. */
export async function importTranscripts(transcripts: readonly Transcript[], job: Importing): Promise<Audit> {
  const { ledger } = job;
  const [audit, recorded] = [new Audit(), new Recorded(ledger.db, ledger.identity)];
  for (const transcript of transcripts) {
    const key = `imported:${digestOf(ledger.identity, transcript.path)}`;
    const version = `${transcript.bytes} ${transcript.modified}`;
    if (ledger.meta(key) === version) {
      audit.counts.unchangedTranscripts++;
      audit.tally.bytes += transcript.bytes;
    } else if (await importOne(transcript, job, recorded, audit)) ledger.setMeta(key, version);
  }
  return audit;
}
