import { createReadStream } from 'node:fs';
import { codeOf, GatelogError } from '../event/error.ts';
import { type BundleVerification, BundleVerifier, type RecordListener, type Trust } from '../proof/verify-bundle.ts';

const CHUNK_BYTES = 256 * 1024;

/** Verifies a bundle of any size as it is read, `-` from standard input. It needs no home. */
export async function verifyFile(path: string, trust: Trust, listener?: RecordListener): Promise<BundleVerification> {
  const verifier = new BundleVerifier(trust, listener);
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of createReadStream(path, {
      fd: path === '-' ? 0 : undefined,
      highWaterMark: CHUNK_BYTES,
    })) {
      if (!verifier.push(decoder.decode(bytes, { stream: true }))) return verifier.finish();
    }
    verifier.push(decoder.decode());
    return verifier.finish();
  } catch (cause) {
    if (codeOf(cause) === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      return { ok: false, fault: { message: 'It is not UTF-8 text: it was damaged, or saved in another encoding.' } };
    }
    if (!(cause instanceof Error && 'syscall' in cause)) throw cause;
    const message = `${path} cannot be read (${codeOf(cause)}).`;
    throw new GatelogError('not-found', message, 'Give a file written by `gatelog export`.', { cause });
  }
}
