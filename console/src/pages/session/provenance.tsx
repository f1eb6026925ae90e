import { type ReactNode, useMemo } from 'react';
import { path } from '../../api/client.ts';
import { useLive } from '../../api/hooks.ts';
import type { Graph, Session } from '../../api/types.ts';
import { Choice, Select } from '../../ui/choice.tsx';
import { RecordLink } from '../../ui/links.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { useView } from '../../ui/view.ts';
import { amount, plain } from '../../words/format.ts';
import { toneOf } from '../../words/tones.ts';
import { essentials, firstNodes, following, type Layout, layOut, NODE } from './graph-layout.ts';

/** A larger drawing can be neither laid out quickly nor read. */
const MAX_NODES = 250;

function Box({ log, node }: { log: number; node: Layout['nodes'][number] }): ReactNode {
  const { kind, label, detail, status, decision, seq, x, y } = node;
  const word = decision ?? status;
  return (
    <div
      className="node-place"
      style={{ ...NODE, left: x - NODE.width / 2, top: y - NODE.height / 2 }}
      title={detail && plain(detail)}
    >
      <RecordLink log={log} seq={seq} className={`node ${toneOf(word ?? '')}`}>
        <small className="clipped">{plain([kind === 'call' ? label : kind, word].filter(Boolean).join(' · '))}</small>
        <span className="clipped">{plain(kind === 'call' ? (detail ?? label) : label)}</span>
      </RecordLink>
    </div>
  );
}

function Drawing({ log, graph }: { log: number; graph: Graph }): ReactNode {
  const [{ from = '', calls = 'telling' }, change] = useView();
  const chosen = useMemo(() => {
    const part = from ? following(graph, from) : graph;
    return calls === 'all' ? part : essentials(part);
  }, [graph, from, calls]);
  const { width, height, nodes, edges } = useMemo(() => layOut(firstNodes(chosen, MAX_NODES)), [chosen]);
  const prompts = graph.nodes.filter(({ kind }) => kind === 'prompt').map(({ id, label }) => [id, plain(label)]);
  return (
    <>
      <div className="row cluster">
        <Select
          label="Part"
          options={{ '': 'The whole session', ...Object.fromEntries(prompts) }}
          value={from}
          onChange={(id) => change({ from: id })}
        />
        <Choice
          label="Calls"
          options={{ telling: 'Calls that led somewhere', all: 'All calls' }}
          value={calls}
          onChange={(which) => change({ calls: which })}
        />
        {chosen.nodes.length > MAX_NODES && (
          <small>
            The first {MAX_NODES} of {amount(chosen.nodes.length)}. Choose a prompt to see others.
          </small>
        )}
      </div>
      <div className="graph">
        <svg width={Math.max(0, width)} height={Math.max(0, height)} aria-hidden="true">
          {edges.map((edge) => (
            <path key={`${edge.from} ${edge.kind} ${edge.to}`} d={edge.line} className={edge.kind} />
          ))}
        </svg>
        {nodes.map((node) => (
          <Box key={node.id} log={log} node={node} />
        ))}
      </div>
    </>
  );
}

export function Provenance({ session: { log, session } }: { session: Session }): ReactNode {
  const query = useLive<Graph>(path`/sessions/${log}/${session}/graph`);
  return <Loaded query={query}>{(graph) => <Drawing log={log} graph={graph} />}</Loaded>;
}
