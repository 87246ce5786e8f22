"""Finds when each word of a known transcript ends, by Whisper's forced alignment.

Takes the model's folder, then pairs of a recording and its words. Prints JSON: for
each recording, the millisecond at which each of its words ends.
"""

import json
import sys

from faster_whisper import WhisperModel, decode_audio
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer


def word_ends(model: WhisperModel, path: str, words: str) -> list[int]:
    tokenizer = Tokenizer(model.hf_tokenizer, True, task="transcribe", language="en")
    features = model.feature_extractor(decode_audio(path))
    [pieces] = model.find_alignment(
        tokenizer,
        [tokenizer.encode(" " + words)],
        model.encode(pad_or_trim(features)),
        features.shape[-1],
    )
    ends: list[int] = []
    for piece in pieces:
        if piece["word"].startswith(" "):
            ends.append(0)
        if any(c.isalnum() for c in piece["word"]):
            ends[-1] = round(piece["end"] * 1000)
    return ends


if __name__ == "__main__":
    whisper = WhisperModel(sys.argv[1], device="cpu", compute_type="int8")
    pairs = zip(sys.argv[2::2], sys.argv[3::2], strict=True)
    print(json.dumps([word_ends(whisper, path, words) for path, words in pairs]))
