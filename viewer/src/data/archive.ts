// Unpacks the tables that `brainworks/view/web/archive.py` writes.

import { Vector3 } from "three";

export type Index = Record<string, { rows: number; lag: number; columns: [string, boolean][] }>;
type Column = Int32Array | Float32Array;

export class Table {
  constructor(
    readonly length: number,
    private readonly columns: Map<string, Column>,
  ) {}

  column(name: string): Column {
    const column = this.columns.get(name);
    if (!column) throw new Error(`No column is named ${name}.`);
    return column;
  }

  get(name: string, row: number): number {
    return this.column(name)[row];
  }

  /** With no name, the row itself is a point. */
  point(name: string, row: number): Vector3 {
    const part = (axis: string) => this.get(name ? `${name}.${axis}` : axis, row);
    return new Vector3(part("x"), part("y"), part("z"));
  }
}

export async function unpack(text: string, index: Index): Promise<Record<string, Table>> {
  const raw = atob(text);
  const packed = new Uint8Array(raw.length);
  for (let at = 0; at < raw.length; at++) packed[at] = raw.charCodeAt(at);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const tables: Record<string, Table> = {};
  let offset = 0;
  for (const [name, { rows, lag, columns }] of Object.entries(index)) {
    const read = new Map<string, Column>();
    for (const [key, real] of columns) {
      const words = summed(bytes.subarray(offset, offset + 4 * rows), lag);
      read.set(key, real ? new Float32Array(words.buffer) : words);
      offset += 4 * rows;
    }
    tables[name] = new Table(rows, read);
  }
  return tables;
}

function summed(bytes: Uint8Array, lag: number): Int32Array {
  const rows = bytes.length / 4;
  const words = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    let step = 0;
    for (let rank = 0; rank < 4; rank++) step |= bytes[rank * rows + row] << (8 * rank);
    words[row] = step + (row < lag ? 0 : words[row - lag]);
  }
  return words;
}
