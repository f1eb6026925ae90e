import fc from 'fast-check';

// Property tests are repeatable. Set SEED to explore other cases.
export const SEED = Number(process.env.SEED ?? 20_270_102);

fc.configureGlobal({ seed: SEED });
