"""Transcribes with faster-whisper at its quickest: int8, greedy, English, no timestamps.

Takes the model's folder and a number of threads. Each line in is a JSON string of
base64 16 kHz PCM; each line out is its text and the time that took.
"""

import base64
import json
import sys
import time

import numpy as np
from faster_whisper import WhisperModel


def transcribe(model: WhisperModel, pcm: bytes) -> dict[str, str | int]:
    samples = np.frombuffer(pcm, dtype="<i2").astype(np.float32) / 32768
    start = time.perf_counter_ns()
    segments, _ = model.transcribe(
        samples, language="en", beam_size=1, temperature=0.0, without_timestamps=True
    )
    text = "".join(segment.text for segment in segments)  # decoding is lazy
    return {"text": text, "nanoseconds": time.perf_counter_ns() - start}


def main(folder: str, threads: int) -> None:
    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=threads)
    for line in sys.stdin:
        print(
            json.dumps(transcribe(model, base64.b64decode(json.loads(line)))),
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
