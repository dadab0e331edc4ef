// Many cells over the same data and model share one fit. The key is the content, so no result depends on what is cached.
import { createXXHash128 } from "hash-wasm";
import { LRUCache } from "lru-cache";
import type { CellBlock } from "../../core/data/cells";
import { type System, withInference } from "../../core/model/model";
import { sum } from "../../core/numeric/vectors";
import { formatOptions } from "../../core/options/format";
import type { Options } from "../../core/options/options";
import { optionsAt } from "../../core/options/select";
import type { ArgumentCells } from "../protocol";

const MOST_BYTES = 64 * 2 ** 20;
const MOST_FITS = 64;
/** How long a fit that is too large for the cache outlives its last use. The cells of one recalculation come sooner. */
const LINGER_MILLISECONDS = 10_000;
/** Residuals, leverages, row numbers and the like. */
const COLUMNS_BESIDE_DESIGN = 8;
const SQUARE_MATRICES = 8;

const hasher = createXXHash128();

async function fingerprint(blocks: ArgumentCells[]): Promise<string> {
  const hash = (await hasher).init();
  for (const { height, sheetRow, dateSystem, columns } of blocks) {
    hash.update(
      JSON.stringify([
        height,
        sheetRow,
        dateSystem,
        columns.map(({ sheetColumn, markRows, marks }) => [sheetColumn, markRows.length, marks]),
      ]),
    );
    for (const { numbers, markRows, markCodes } of columns) {
      for (const { buffer, byteOffset, byteLength } of [numbers, markRows, markCodes])
        hash.update(new Uint8Array(buffer, byteOffset, byteLength));
    }
  }
  return hash.digest();
}

/** An upper estimate, with their typed copies. */
const cellBytes = (blocks: CellBlock[]): number =>
  sum(
    blocks
      .flatMap(({ columns }) => columns)
      .map(
        ({ numbers, markRows, marks }) => numbers.byteLength + 16 * markRows.length + 4 * JSON.stringify(marks).length,
      ),
  );

/** An upper estimate: the design with its centred copy, and what is worked out from it. */
function fitBytes({ design, sample, fit }: System): number {
  const columns = design.equations.map(
    ({ coding, absorbed }) => coding.columns.length * (absorbed ? 2 : 1) + COLUMNS_BESIDE_DESIGN,
  );
  return 8 * sample.rows.length * sum(columns) + 8 * SQUARE_MATRICES * fit.parameters.length ** 2;
}

interface CachedFit {
  model: System;
  blocks: CellBlock[];
}

export class FitCache {
  private readonly fits: LRUCache<string, CachedFit>;
  private readonly outsized = new LRUCache<string, CachedFit>({
    max: 1,
    ttl: LINGER_MILLISECONDS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
  private readonly forgotten: CellBlock[] = [];

  constructor(mostBytes = MOST_BYTES) {
    this.fits = new LRUCache({
      maxSize: mostBytes,
      max: MOST_FITS,
      dispose: ({ blocks }) => this.forgotten.push(...blocks),
    });
  }

  /** @param blocks Everything that `fit` reads, the formula's cell included. */
  async model(blocks: CellBlock[], options: Options, fit: () => System): Promise<System> {
    const key = `${await fingerprint(blocks)} ${formatOptions(optionsAt(options, "reading", "fit"))}`;
    const known = this.fits.get(key) ?? this.outsized.get(key);
    if (known) return withInference(known.model, options);
    // Two outsized fits are never held at once.
    if (cellBytes(blocks) > this.fits.maxSize / 16) this.outsized.clear();
    const model = fit();
    const size = cellBytes(blocks) + fitBytes(model);
    if (size > this.fits.maxSize) this.outsized.set(key, { model, blocks });
    else this.fits.set(key, { model, blocks }, { size });
    return model;
  }

  /** The columns that no fit reads any more: of a call that has been answered, and of the fits forgotten since the last. */
  release(answered: CellBlock[]): Float64Array[] {
    const held = new Set([...this.fits.values(), ...this.outsized.values()].flatMap(({ blocks }) => blocks));
    const free = [...answered, ...this.forgotten.splice(0)].filter((block) => !held.has(block));
    return free.flatMap(({ columns }) => columns.map(({ numbers }) => numbers));
  }
}

export const cache = new FitCache();
