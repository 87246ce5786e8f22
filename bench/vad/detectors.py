"""Marks speech with WebRTC's detector or with Silero.

Each line in is a JSON pair: "webrtc" or "silero", and base64 16 kHz PCM. Each line out
says which 10 ms frames are speech; for WebRTC, once for each of its modes.
"""

import base64
import json
import sys
from importlib.metadata import distribution

import numpy as np
import onnxruntime
import webrtcvad

RATE = 16000
FRAME = RATE // 100


def webrtc(pcm: bytes, mode: int) -> list[bool]:
    detector = webrtcvad.Vad(mode)
    size = 2 * 3 * FRAME  # 30 ms, its longest frame
    padded = pcm + bytes(size)
    speech = [
        detector.is_speech(padded[at : at + size], RATE)
        for at in range(0, len(pcm), size)
    ]
    return [speech[i // 3] for i in range(len(pcm) // 2 // FRAME)]


def silero(model: onnxruntime.InferenceSession, pcm: bytes) -> list[bool]:
    context, step = 64, 512
    samples = np.frombuffer(pcm, dtype="<i2").astype(np.float32) / 32768
    padded = np.pad(samples, (context, step))
    windows = np.lib.stride_tricks.sliding_window_view(padded, context + step)[::step]
    state = np.zeros((1, 1, 128), np.float32)
    odds = model.run(None, {"input": windows.copy(), "h": state, "c": state})[0]
    return [bool(odds[i * FRAME // step] > 0.5) for i in range(len(samples) // FRAME)]


def main() -> None:
    path = "silero_vad/data/silero_vad_16k_sequence.onnx"
    model = onnxruntime.InferenceSession(
        str(distribution("silero-vad").locate_file(path))
    )
    for line in sys.stdin:
        detector, encoded = json.loads(line)
        pcm = base64.b64decode(encoded)
        if detector == "silero":
            print(json.dumps(silero(model, pcm)), flush=True)
        else:
            print(json.dumps([webrtc(pcm, mode) for mode in range(4)]), flush=True)


if __name__ == "__main__":
    main()
