/**
 * The lights of each cell, in rows of four numbers: their count, and then for each its position and
 * falloff, and its colour and intensity. An instance's lighting is twice the first row of its
 * cell's list, which outdoors is 0, plus one if it is a cell's or a building's own mesh.
 *
 * @module
 */
import { RangeAllocator } from "../base/range_allocator.ts";
import type { Entity } from "../world/entity.ts";
import type { Cell, Interior } from "../landblock/interior.ts";
import { GrowingBuffer } from "./growing_buffer.ts";

const ROW_FLOATS = 4;

interface Stored {
  firstRow: number;
  rowCount: number;
  rowOfCell: Map<number, number>;
  cells: Cell[];
}

function listOf({ lights }: Cell): number[] {
  return [lights.length, 0, 0, 0].concat(
    lights.flatMap(({ position: { x, y, z }, falloff, color, intensity }) => [
      ...[x, y, z, falloff],
      ...[...color, intensity],
    ]),
  );
}

export class CellLights {
  readonly rows: GrowingBuffer;
  /** Row 0 would read as outdoors. */
  readonly #ranges = new RangeAllocator(1);
  readonly #byLandblock = new Map<number, Stored>();
  #lamps: { entity: Entity; isOn: boolean }[] = [];

  constructor(device: GPUDevice) {
    this.rows = new GrowingBuffer(device, "cell lights", GPUBufferUsage.STORAGE);
  }

  add({ landblock, cells }: Interior): void {
    const lists = cells.map(listOf);
    const floats = new Float32Array(lists.flat());
    const rowCount = floats.length / ROW_FLOATS;
    const firstRow = this.#ranges.allocate(rowCount);
    const rowOfCell = new Map<number, number>();
    let row = firstRow;
    cells.forEach(({ id }, index) => {
      rowOfCell.set(id, row);
      row += lists[index].length / ROW_FLOATS;
    });
    this.rows.write(ROW_FLOATS * firstRow, floats);
    this.#byLandblock.set(landblock, { firstRow, rowCount, rowOfCell, cells });
  }

  remove(landblock: number): void {
    const stored = this.#byLandblock.get(landblock);
    if (stored) this.#ranges.free(stored.firstRow, stored.rowCount);
    this.#byLandblock.delete(landblock);
    this.#lamps = this.#lamps.filter(({ entity }) => entity.landblock !== landblock);
  }

  /** Follows an entity's SetLight hooks, if it has any. Only the statics of cells give light. */
  watch(entity: Entity): void {
    if (entity.kind !== "cellStatic" || !entity.motion?.behaviour.switchesLights) return;
    const isOn = this.#lamps.find((lamp) => lamp.entity.id === entity.id)?.isOn ?? true;
    this.#lamps = [...this.#lamps.filter((lamp) => lamp.entity.id !== entity.id), { entity, isOn }];
  }

  /** Lamps are never culled, since their light shows where they do not. */
  advance(clock: Readonly<{ seconds: number }>): void {
    for (let index = 0; index < this.#lamps.length; index++) {
      const lamp = this.#lamps[index], motion = lamp.entity.motion!;
      motion.advanceTo(clock.seconds - (lamp.entity.startedAt ?? 0));
      if (motion.lightsOn !== lamp.isOn) this.#switch(lamp.entity, lamp.isOn = motion.lightsOn);
    }
  }

  #switch({ landblock, frame }: Entity, isOn: boolean): void {
    const { cells = [], rowOfCell } = this.#byLandblock.get(landblock) ?? {};
    for (const { id, lights } of cells) {
      lights.forEach(({ owner, color, intensity }, index) => {
        if (owner?.frame !== frame) return;
        const row = rowOfCell!.get(id)! + 2 * index + 2;
        this.rows.write(ROW_FLOATS * row, Float32Array.of(...color, isOn ? intensity : 0));
      });
    }
  }

  lightingOf({ landblock, cell, kind, outdoorShare = 0 }: Entity): number {
    const isInRoom = cell !== undefined && outdoorShare <= 0.5;
    const row = isInRoom && this.#byLandblock.get(landblock)?.rowOfCell.get(cell) || 0;
    return 2 * row + Number(kind === "cell" || kind === "building");
  }
}
