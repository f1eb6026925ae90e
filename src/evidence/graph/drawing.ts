import type { ShownRecord } from '../../ledger/query-records.ts';
import type { EdgeKind, Graph, GraphEdge, GraphNode, NodeKind } from './graph.ts';

export type Looks = Omit<GraphNode, 'id' | 'kind' | 'seq' | 'time'>;

/** A graph in the making. */
export class Drawing {
  private readonly nodes = new Map<string, GraphNode>();
  private readonly edges = new Map<string, GraphEdge>();

  find(kind: NodeKind, key: unknown): GraphNode | undefined {
    return key === undefined ? undefined : this.nodes.get(`${kind}:${key}`);
  }

  add(kind: NodeKind, key: unknown, { seq, time }: ShownRecord, looks: Looks): GraphNode {
    const node = { id: `${kind}:${key}`, kind, ...looks, seq, time };
    this.nodes.set(node.id, node);
    return node;
  }

  /** An end may be missing, since records can be pruned. */
  join(from: GraphNode | undefined, kind: EdgeKind, to: GraphNode | undefined): void {
    if (from && to) this.edges.set(`${from.id}\n${to.id}`, { from: from.id, to: to.id, kind });
  }

  graph(): Graph {
    return { nodes: [...this.nodes.values()], edges: [...this.edges.values()] };
  }
}
