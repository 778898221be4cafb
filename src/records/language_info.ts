import { bool8, i32, u16, u32 } from "../binary/numbers.ts";
import { wstr } from "../binary/strings.ts";
import { align, struct } from "../binary/struct.ts";
import { inLocal, type RecordType, recordType } from "./record_type.ts";

/** How a language writes numbers and takes input. It does not store its id, and holds some junk. */
export interface LanguageInfo {
  /** The version of the layout. */
  version: number;
  /** The base of numbers. */
  base: number;
  /** The digits shown after the point. */
  numDecimalDigits: number;
  /** Whether a fraction starts with a zero. */
  leadingZero: boolean;
  /** The digits in a group. */
  groupingSize: number;
  /** The digits. */
  numerals: string;
  /** The point. The spelling is that of the other libraries. */
  decimalSeperator: string;
  /** What goes between groups. */
  groupingSeperator: string;
  /** How a negative number is written. */
  negativeNumberFormat: string;
  /** Whether 0 takes the singular. */
  isZeroSingular: boolean;
  /** Whether 1 does. */
  isOneSingular: boolean;
  /** Whether -1 does. */
  isNegativeOneSingular: boolean;
  /** Whether 2 and up do. */
  isTwoOrMoreSingular: boolean;
  /** Whether -2 and down do. */
  isNegativeTwoOrLessSingular: boolean;
  /** The grammar tags of the start of a treasure's name. */
  treasurePrefixLetters: string;
  /** Those of its middle. */
  treasureMiddleLetters: string;
  /** Those of its end. */
  treasureSuffixLetters: string;
  /** The grammar tags of a male player. */
  malePlayerLetters: string;
  /** Those of a female player. */
  femalePlayerLetters: string;
  /** Whether the input method editor is on. The fields down to `otherIME` style it. */
  imeEnabledSetting: number;
  /** The colour of its indicator. */
  symbolColor: number;
  /** The colour of the indicator's text. */
  symbolColorText: number;
  /** The indicator's height. */
  symbolHeight: number;
  /** Its translucency. */
  symbolTranslucence: number;
  /** Its corner. */
  symbolPlacement: number;
  /** The background of the list of candidates. */
  candColorBase: number;
  /** Its border. */
  candColorBorder: number;
  /** Its text. */
  candColorText: number;
  /** The background of text being composed. */
  compColorInput: number;
  /** That of selected text that is converted. */
  compColorTargetConv: number;
  /** That of other converted text. */
  compColorConverted: number;
  /** That of selected text that is not converted. */
  compColorTargetNotConv: number;
  /** That of a mistake. */
  compColorInputErr: number;
  /** The translucency of those. */
  compTranslucence: number;
  /** The colour of text being composed. */
  compColorText: number;
  /** Further settings of the editor. */
  otherIME: number;
  /** If not 0, lines break only at spaces. */
  wordWrapOnSpace: number;
  /** Further settings. */
  additionalSettings: string;
  /** Further bits. */
  additionalFlags: number;
}

/** A language's settings, in the language dat from 0x41000000 to 0x41FFFFFF. */
export const LanguageInfo: RecordType<LanguageInfo> = recordType(
  "LanguageInfo",
  inLocal(0x41000000, 0x41FFFFFF),
  struct<LanguageInfo>({
    version: i32,
    base: u16,
    numDecimalDigits: u16,
    leadingZero: bool8,
    groupingSize: u16,
    numerals: wstr,
    decimalSeperator: wstr,
    groupingSeperator: wstr,
    negativeNumberFormat: wstr,
    isZeroSingular: bool8,
    isOneSingular: bool8,
    isNegativeOneSingular: bool8,
    isTwoOrMoreSingular: bool8,
    isNegativeTwoOrLessSingular: bool8,
    _padding: align,
    treasurePrefixLetters: wstr,
    treasureMiddleLetters: wstr,
    treasureSuffixLetters: wstr,
    malePlayerLetters: wstr,
    femalePlayerLetters: wstr,
    imeEnabledSetting: u32,
    symbolColor: u32,
    symbolColorText: u32,
    symbolHeight: u32,
    symbolTranslucence: u32,
    symbolPlacement: u32,
    candColorBase: u32,
    candColorBorder: u32,
    candColorText: u32,
    compColorInput: u32,
    compColorTargetConv: u32,
    compColorConverted: u32,
    compColorTargetNotConv: u32,
    compColorInputErr: u32,
    compTranslucence: u32,
    compColorText: u32,
    otherIME: u32,
    wordWrapOnSpace: i32,
    additionalSettings: wstr,
    additionalFlags: u32,
  }),
);
