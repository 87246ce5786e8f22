/** Cuts text into what is spoken, and highlighted, at one time. */

const maxSentence = 280; // characters

/** The browser's rules end a sentence at any full stop before a capital. */
const abbreviation =
  /(?:^|[\s(.])(?:\p{Lu}|Mrs?|Ms|Dra?|Prof|St|Mt|Jr|Sra?|Srta|Gen|Sen|Rev|Fig|Nr|Hr|Fr|Mme|Mlle|vs|bzw|ca|e\.g|i\.e|z)\. *$/u;

/** In German "am 3. Mai" has an ordinal, and anywhere "1. Mix" has an item's number. */
const ordinal = /(?:^ *|\b(?:[aiu]m|vom|zum|de[rnms]|die|das) )\d{1,2}\. *$/i;

export type Span = [start: number, end: number];

/** Returns a function that finds a text's sentences, by the rules of the page's language. */
export function sentenceFinder(): (text: string) => Span[] {
  const sentences = segmenter("sentence");
  const words = segmenter("word");
  return (text) => {
    const spans: Span[] = [];
    let start = 0;
    for (const { index, segment } of sentences.segment(unwrapped(text))) {
      const end = index + segment.length;
      if (end < text.length && (abbreviation.test(segment.slice(-12)) || ordinal.test(segment))) continue;
      while (start < end) {
        start += text.slice(start, end).search(/\S|$/);
        const cut =
          end - start > maxSentence ? start + breakIn(text.slice(start, start + maxSentence), words) : end;
        spans.push([start, start + text.slice(start, cut).trimEnd().length]);
        start = cut;
      }
    }
    return spans;
  };
}

function segmenter(granularity: "sentence" | "word"): Intl.Segmenter {
  try {
    return new Intl.Segmenter(document.documentElement.lang || undefined, { granularity });
  } catch {
    return new Intl.Segmenter(undefined, { granularity }); // the page's language is no language
  }
}

/** A line that goes on in lower case was only wrapped. */
function unwrapped(text: string): string {
  return text.replace(/\n(?= *\p{Ll})/gu, " ");
}

/** Returns where to cut the head of a long sentence: after a clause if one ends late enough, else before a word. */
function breakIn(head: string, words: Intl.Segmenter): number {
  const pause = [...head.matchAll(/[,;:)–—]\s|[、，；：،]/g)].at(-1);
  if (pause && pause.index > head.length / 3) return pause.index + 1;
  return words.segment(head).containing(head.length - 1)?.index || head.length;
}
