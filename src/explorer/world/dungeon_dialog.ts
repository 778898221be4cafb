import { formatCount } from "../../base/format_count.ts";
import { formatLandblock, landBlockInfoId } from "../../space/landblocks.ts";
import { openDialog } from "../dialogs.ts";
import { div, fill, notice, progress, showErrorIn, span } from "../dom.ts";
import type { Thumbnails } from "../records/thumbnails.ts";
import { VirtualList } from "../records/virtual_list.ts";
import type { Session } from "../session.ts";
import type { Dungeon } from "../worker/dungeons.ts";

/** Every dungeon with its floor plan. Finding them takes a walk of the cell dat, which is done once. */
export class DungeonDialog {
  readonly #session: Session;
  readonly #thumbnails: Thumbnails;
  readonly #bar = progress("Looking for dungeons");
  #dungeons: Promise<Dungeon[]> | undefined;

  constructor(session: Session, thumbnails: Thumbnails) {
    this.#session = session;
    this.#thumbnails = thumbnails;
    session.onChange(() => this.#dungeons = undefined);
  }

  /** `go` gets the chosen place as text. */
  open(go: (at: string) => void): void {
    const place = div("dungeons", this.#bar);
    const dialog = openDialog("Dungeons", place, "wide");
    this.#dungeons ??= this.#session.scan(
      (pool, channel) => pool.run("dungeons", channel),
      ({ share }) => this.#bar.report(share),
    );
    this.#dungeons.then((dungeons) => {
      if (dungeons.length === 0) return fill(place, notice("info", "These dats hold no dungeon."));
      const list = new VirtualList();
      const caption = `${
        formatCount(dungeons.length, "dungeon")
      }. The dats hold no names for them.`;
      fill(place, list.element, span("dim", caption));
      list.show({
        label: "Dungeons",
        count: dungeons.length,
        itemHeight: 136,
        tileWidth: 112,
        render: (index) => this.#tile(dungeons[index]),
        activate(index): void {
          dialog.close();
          go(formatLandblock(dungeons[index].landblock));
        },
      });
      list.element.focus();
    }, showErrorIn(place));
  }

  #tile({ landblock, cellCount }: Dungeon): HTMLElement {
    return div(
      "item tile",
      this.#thumbnails.of({ dat: "cell", type: "LandBlockInfo", id: landBlockInfoId(landblock) }),
      span("id", formatLandblock(landblock)),
      span("dim", formatCount(cellCount, "cell")),
    );
  }
}
