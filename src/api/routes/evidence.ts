import { found, logsOf, type Route, route } from '../route.ts';
import { exporting, graph, revealed, usage } from '../schemas/evidence.ts';
import { recordAddress } from '../schemas/records.ts';
import { sessionAddress } from '../schemas/sessions.ts';
import { visibleRecord } from './records.ts';
import { visibleSession } from './sessions.ts';

const EXTENSIONS = { bundle: 'json', 'agent-receipts': 'jsonl', ocsf: 'jsonl', csv: 'csv' };

const ofSession = { method: 'get', needs: 'read', params: sessionAddress } as const;

const provenance = route(
  {
    ...ofSession,
    path: '/sessions/{log}/{session}/graph',
    summary: 'Its provenance graph',
    ability: 'graph',
    answer: graph,
  },
  async ({ access, ability, params }) => ability(await visibleSession(access, params)),
);

const tokens = route(
  {
    ...ofSession,
    path: '/sessions/{log}/{session}/usage',
    summary: 'Its tokens, by prompt',
    ability: 'usage',
    answer: usage,
  },
  async ({ access, ability, params }) => ability(await visibleSession(access, params)),
);

const reveal = route(
  {
    method: 'post',
    path: '/records/{log}/{seq}/reveal',
    summary: "The text behind its commitments, from the host's transcript. That it was shown is sealed",
    needs: 'reveal',
    ability: 'reveal',
    params: recordAddress,
    answer: revealed,
  },
  async ({ access, ability, params, person }) => ability(await visibleRecord(access, params), person),
);

/** The first piece is awaited, so that a failure at the start is still an answer with a cause. */
async function streamOf(pieces: AsyncGenerator<string | Uint8Array>): Promise<ReadableStream<Uint8Array>> {
  let first: IteratorResult<string | Uint8Array> | undefined = await pieces.next();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = first ?? (await pieces.next());
      first = undefined;
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
    cancel: async () => void (await pieces.return(undefined)),
  });
}

const exportFile = route(
  {
    method: 'get',
    path: '/export',
    summary: 'A log or one session of it, as a file',
    needs: 'read',
    ability: 'export',
    query: exporting,
    answer: 'application/octet-stream',
  },
  async ({ context, access, ability, query }) => {
    const { session, format } = query;
    const logs = logsOf(access, query.log);
    const log = found(logs.length === 1 ? logs[0] : undefined, 'log');
    if (session !== undefined) await visibleSession(access, { log, session });
    const name = `gatelog-${session?.slice(0, 8).replace(/\W/g, '_') ?? 'log'}-${format}.${EXTENSIONS[format]}`;
    const headers = {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename="${name}"`,
    };
    return context.body(await streamOf(ability({ ...query, log })), 200, headers);
  },
);

export const EVIDENCE_ROUTES: Route[] = [provenance, tokens, reveal, exportFile];
