import dagre from '@dagrejs/dagre';
import type { Graph } from '../../api/types.ts';

export const NODE = { width: 168, height: 42 };

export type Node = Graph['nodes'][number];

export interface Layout {
  width: number;
  height: number;
  nodes: (Node & { x: number; y: number })[];
  edges: (Graph['edges'][number] & { line: string })[];
}

function keeping({ nodes, edges }: Graph, keeps: (node: Node) => boolean): Graph {
  const kept = nodes.filter(keeps);
  const ids = new Set(kept.map(({ id }) => id));
  return { nodes: kept, edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** A node and all that follows from it. */
export function following(graph: Graph, start: string): Graph {
  const next = new Map<string, string[]>();
  for (const { from, to } of graph.edges) next.set(from, [...(next.get(from) ?? []), to]);
  const reached = new Set([start]);
  for (const id of reached) for (const to of next.get(id) ?? []) reached.add(to);
  return keeping(graph, ({ id }) => reached.has(id));
}

/** Without the calls that passed and led to nothing, which are most. */
export function essentials(graph: Graph): Graph {
  const sources = new Set(graph.edges.map(({ from }) => from));
  return keeping(graph, ({ id, kind, decision }) => kind !== 'call' || decision !== undefined || sources.has(id));
}

export const firstNodes = (graph: Graph, count: number): Graph =>
  keeping({ ...graph, nodes: graph.nodes.slice(0, count) }, () => true);

export function layOut({ nodes, edges }: Graph): Layout {
  const drawing = new dagre.graphlib.Graph();
  drawing.setGraph({ rankdir: 'LR', nodesep: 10, ranksep: 40, edgesep: 4, marginx: 16, marginy: 16 });
  // Numbered, since dagre keys plain objects by id, and ids hold what agents chose.
  const numbers = new Map(nodes.map(({ id }, at) => [id, String(at)]));
  const numberOf = (id: string): string => numbers.get(id) ?? '';
  for (const { id } of nodes) drawing.setNode(numberOf(id), { ...NODE });
  for (const { from, to } of edges) drawing.setEdge(numberOf(from), numberOf(to), {});
  dagre.layout(drawing);
  const placeOf = (id: string): { x: number; y: number } => drawing.node(numberOf(id));
  function lineOf({ from, to }: Graph['edges'][number]): string {
    const [start, end] = [placeOf(from), placeOf(to)];
    const bends: { x: number; y: number }[] = drawing.edge(numberOf(from), numberOf(to)).points.slice(2, -2);
    const level = bends
      .filter((_, at) => at % 2 === 0)
      .flatMap(({ x, y }) => [-1, 1].map((side) => ({ x: x + (side * NODE.width) / 2, y })));
    const points = [{ ...start, x: start.x + NODE.width / 2 }, ...level, { ...end, x: end.x - NODE.width / 2 }];
    return points
      .map(({ x, y }, at) => {
        const last = points[at - 1];
        return last ? `C${(last.x + x) / 2} ${last.y} ${(last.x + x) / 2} ${y} ${x} ${y}` : `M${x} ${y}`;
      })
      .join('');
  }
  const { width = 0, height = 0 } = drawing.graph();
  return {
    width,
    height,
    nodes: nodes.map((node) => ({ ...node, x: placeOf(node.id).x, y: placeOf(node.id).y })),
    edges: edges.map((edge) => ({ ...edge, line: lineOf(edge) })),
  };
}
