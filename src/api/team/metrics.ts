const BUCKETS = [0.005, 0.025, 0.1, 0.2, 0.5, 1, 5, Number.POSITIVE_INFINITY];

const COUNTERS = {
  requests_total: 'Requests answered, by status.',
  records_total: 'Records verified and stored.',
  alerts_total: 'Attempts to send an alert, by result.',
} as const;

const family = (name: string, type: string, help: string, samples: string[]): string =>
  [`# HELP ${name} ${help}`, `# TYPE ${name} ${type}`, ...samples.map((sample) => name + sample), ''].join('\n');

/** One replica's figures, in Prometheus's text format. They name no workspace, person or device. */
export class Metrics {
  private readonly counts = new Map<string, Map<string, number>>();
  private readonly within = BUCKETS.map(() => 0);
  private seconds = 0;

  /** `labels` is the server's own text, such as `{status="200"}`. */
  add(name: keyof typeof COUNTERS, amount = 1, labels = ''): void {
    const series = this.counts.get(name) ?? new Map<string, number>();
    this.counts.set(name, series.set(labels, (series.get(labels) ?? 0) + amount));
  }

  answered(status: number, seconds: number): void {
    this.add('requests_total', 1, `{status="${status}"}`);
    this.seconds += seconds;
    for (const [at, bound] of BUCKETS.entries()) if (seconds <= bound) this.within[at] = (this.within[at] ?? 0) + 1;
  }

  text(): string {
    const counters = Object.entries(COUNTERS).map(([name, help]) => {
      const samples = Array.from(this.counts.get(name) ?? [], ([labels, count]) => `${labels} ${count}`);
      return family(`gatelog_${name}`, 'counter', help, samples);
    });
    const buckets = BUCKETS.map(
      (bound, at) => `_bucket{le="${Number.isFinite(bound) ? bound : '+Inf'}"} ${this.within[at]}`,
    );
    const times = [...buckets, `_sum ${this.seconds}`, `_count ${this.within.at(-1)}`];
    const { user, system } = process.cpuUsage();
    return [
      ...counters,
      family('gatelog_request_duration_seconds', 'histogram', 'Time to answer a request.', times),
      family('process_cpu_seconds_total', 'counter', 'CPU time used.', [` ${(user + system) / 1e6}`]),
      family('process_resident_memory_bytes', 'gauge', 'Memory in use.', [` ${process.memoryUsage.rss()}`]),
    ].join('');
  }
}
