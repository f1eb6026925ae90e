/** Something that a witness says happened. All of it is untrusted. */
export interface Sighting {
  /** The witness's own id for it. */
  event: string;
  /** The same for a repeat under another id. */
  digest: string;
  time: number;
  what: string;
  actor: string;
  email?: string;
  target: string;
  /** Any of these would explain it. */
  acts: string[];
  /** The commit that it led to, and whether a push moved an existing branch there. */
  tip?: string;
  moved?: boolean;
}
