import { foldText } from "../../base/fold_text.ts";
import { formatCount } from "../../base/format_count.ts";
import type { Content } from "../../content/content.ts";
import { type NamedPlace, portalPlaces } from "../../content/names.ts";
import { formatPlace } from "../../landblock/towns.ts";
import { formatLandblock, landBlockInfoId } from "../../space/landblocks.ts";
import { openDialog } from "../dialogs.ts";
import { div, element, fill, notice, progress, showErrorIn, span } from "../dom.ts";
import type { Thumbnails } from "../records/thumbnails.ts";
import { filterBox, VirtualList } from "../records/virtual_list.ts";
import type { Session } from "../session.ts";
import type { Dungeon } from "../worker/dungeons.ts";

const TILE = { itemHeight: 136, tileWidth: 112 };
const NAMED_TILE = { itemHeight: 160, tileWidth: 150 };

interface NamedDungeon extends Dungeon {
  /** Its best name, and where that portal leads. */
  entrance: NamedPlace | undefined;
  /** All its names and its landblock, as a filter compares them. */
  key: string;
}

/** Those that have a name come first, in its order. */
function withNames(dungeons: Dungeon[], content: Content | undefined): NamedDungeon[] {
  const indoors = content ? portalPlaces(content).filter(({ kind }) => kind === "dungeon") : [];
  const byLandblock = Map.groupBy(indoors, ({ place }) => place.landblock);
  return dungeons.map((dungeon) => {
    const entrances = byLandblock.get(dungeon.landblock) ?? [];
    const names = [...entrances.map(({ name }) => name), formatLandblock(dungeon.landblock)];
    return { ...dungeon, entrance: entrances.at(0), key: foldText(names.join(" ")) };
  }).sort((a, b) => Number(!a.entrance) - Number(!b.entrance) || (a.key < b.key ? -1 : 1));
}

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
      const list = new VirtualList(), caption = span("dim");
      const { content } = this.#session, all = withNames(dungeons, content);
      const show = (): void => {
        const words = foldText(filter.value).trim().split(" ");
        const listed = all.filter(({ key }) => words.every((word) => key.includes(word)));
        const count = formatCount(listed.length, "dungeon");
        fill(caption, content ? count : `${count}. Their names are in a server's content.`);
        list.show({
          label: "Dungeons",
          count: listed.length,
          ...content ? NAMED_TILE : TILE,
          render: (index) => this.#tile(listed[index]),
          activate(index): void {
            const { landblock, entrance } = listed[index];
            dialog.close();
            go(formatPlace(entrance?.place ?? { landblock }));
          },
        });
      };
      const filter = filterBox("Filter by name or landblock", list, show);
      fill(place, filter, list.element, caption);
      show();
      (content ? filter : list.element).focus();
    }, showErrorIn(place));
  }

  #tile({ landblock, cellCount, entrance }: NamedDungeon): HTMLElement {
    return div(
      "item tile",
      this.#thumbnails.of({ dat: "cell", type: "LandBlockInfo", id: landBlockInfoId(landblock) }),
      entrance && element("span", "name", { title: entrance.name }, entrance.name),
      span("id", formatLandblock(landblock)),
      span("dim", formatCount(cellCount, "cell")),
    );
  }
}
