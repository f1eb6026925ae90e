/** The value below which `percent` of the samples lie, interpolated between its neighbours. */
export function percentile(samples: readonly number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const rank = ((sorted.length - 1) * percent) / 100;
  const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  if (below === undefined || above === undefined) throw new Error('There are no samples.');
  return below + (above - below) * (rank % 1);
}

export function median(samples: readonly number[]): number {
  return percentile(samples, 50);
}

/** The milliseconds that each of `count` runs took. */
export async function timeEach(count: number, work: (run: number) => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (let run = 0; run < count; run++) {
    const started = performance.now();
    await work(run);
    samples.push(performance.now() - started);
  }
  return samples;
}
