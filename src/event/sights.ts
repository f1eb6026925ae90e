/** What one look at the world can show. `Sight` says what each means. */
export const SIGHTS = ['met', 'unmet', 'failed', 'waiting', 'unseen', 'barred'] as const;
