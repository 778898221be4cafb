// Files as a browser has them. Only its workers may read without waiting, so these work only there.

import { DatError } from "../base/errors.ts";
import type { ByteSource } from "./bytes.ts";
import { cachedSource } from "./cached_source.ts";

// Declared here, since a Deno program that imports this is checked without the DOM's types.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
declare const XMLHttpRequest: new () => {
  responseType: "arraybuffer";
  readonly status: number;
  readonly response: ArrayBuffer;
  open(method: string, url: string, isAsync: boolean): void;
  setRequestHeader(name: string, value: string): void;
  send(): void;
};

/** Reads a file that the user picked or dropped. */
export function blobSource(name: string, blob: Blob): ByteSource {
  const reader = new FileReaderSync();
  return cachedSource(name, blob.size, (start, end) => {
    try {
      return new Uint8Array(reader.readAsArrayBuffer(blob.slice(start, end)));
    } catch {
      const reason = "it has changed or moved since it was picked";
      throw new DatError("io", reason, { file: name });
    }
  });
}

/** Reads a file of `size` bytes from a server, by range requests. */
export function urlSource(name: string, url: string, size: number): ByteSource {
  const failure = (reason: string): DatError => new DatError("io", reason, { file: name });
  return cachedSource(name, size, (start, end) => {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.responseType = "arraybuffer";
    request.setRequestHeader("Range", `bytes=${start}-${end - 1}`);
    try {
      request.send();
    } catch {
      throw failure("its server did not answer");
    }
    // The explorer's own server says what kept it from reading.
    if (request.status === 500 && request.response.byteLength < 200) {
      throw failure(new TextDecoder().decode(request.response));
    }
    if (request.status !== 206 || request.response.byteLength !== end - start) {
      throw failure(`its server did not send the part that was asked for (HTTP ${request.status})`);
    }
    return new Uint8Array(request.response);
  });
}
