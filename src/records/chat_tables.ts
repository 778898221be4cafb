import { list } from "../binary/lists.ts";
import { u32 } from "../binary/numbers.ts";
import { pstr, str16, wstr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { ihash, phash } from "../binary/tables.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The emotes that a player can type. */
export interface ChatPoseTable {
  /** The record's id. */
  id: number;
  /** From what is typed to the name of a motion. */
  chatPoses: Map<string, string>;
  /** From the name of a motion to what the player and others read. */
  chatEmotes: Map<string, { myEmote: string; otherEmote: string }>;
}

/** The emotes, at 0x0E000007. */
export const ChatPoseTable: RecordType<ChatPoseTable> = recordType(
  "ChatPoseTable",
  inPortal(0x0E000007),
  struct<ChatPoseTable>({
    id: u32,
    chatPoses: phash(str16, str16),
    chatEmotes: phash(str16, struct({ myEmote: str16, otherEmote: str16 })),
  }),
);

/** The words that are banned. */
export interface TabooTable {
  /** The record's id. */
  id: number;
  /** By audience and then by a key that is 1 in retail. In a pattern, `*` is any text. */
  audienceToBannedPatterns: Map<number, Map<number, string[]>>;
}

/** The banned words, at 0x0E00001E. */
export const TabooTable: RecordType<TabooTable> = recordType(
  "TabooTable",
  inPortal(0x0E00001E),
  struct<TabooTable>({ id: u32, audienceToBannedPatterns: ihash(u32, ihash(u32, list(pstr))) }),
);

/** What makes a character's name pronounceable in one language. */
export interface NameFilterLanguageData {
  /** How often a letter may repeat. */
  maximumSameCharactersInARow: number;
  /** The longest run of vowels. */
  maximumVowelsInARow: number;
  /** How soon the first vowel must come. */
  firstNCharactersMustHaveAVowel: number;
  /** Every stretch of this length must have a vowel. */
  vowelContainingSubstringLength: number;
  /** What is allowed besides letters. */
  extraAllowedCharacters: string;
  /** Letters that count as one, such as "th". */
  compoundLetterGroups: string[];
}

/** The rules for characters' names. */
export interface NameFilterTable {
  /** The record's id. */
  id: number;
  /** By language; 1 is English. */
  languageData: Map<number, NameFilterLanguageData>;
}

/** The rules for names, at 0x0E000020. */
export const NameFilterTable: RecordType<NameFilterTable> = recordType(
  "NameFilterTable",
  inPortal(0x0E000020),
  struct<NameFilterTable>({
    id: u32,
    languageData: ihash(
      u32,
      struct<NameFilterLanguageData>({
        maximumSameCharactersInARow: u32,
        maximumVowelsInARow: u32,
        firstNCharactersMustHaveAVowel: u32,
        vowelContainingSubstringLength: u32,
        extraAllowedCharacters: wstr,
        compoundLetterGroups: list(wstr),
      }),
    ),
  }),
);
