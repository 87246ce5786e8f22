"""What both peers share: their arguments, and a microphone and speaker on one clock.

The two devices behave as those of `voiceagent talk --in --out` do, and add no delay.
"""

import argparse
import asyncio
import time
import wave
from collections.abc import AsyncIterator
from dataclasses import dataclass

MICROPHONE_RATE = 16000
SPEAKER_RATE = 24000
FRAME_SECONDS = 0.02
SAMPLE_BYTES = 2

INSTRUCTIONS = "You are a voice assistant. Answer briefly."
LISTEN_MODEL = "openai/gpt-4o-mini-transcribe"
REASON_MODEL = "gpt-4.1"
SPEAK_MODEL = "tts-1"
VOICE = "alloy"
MAX_TOKENS = 1024


@dataclass
class Arguments:
    url: str
    key: str
    microphone: str
    speaker: str
    page: str | None  # what a tool returns, if there is to be one
    whisper: str | None  # the folder of a local model
    piper: str | None  # the file of a local voice


def arguments() -> Arguments:
    parser = argparse.ArgumentParser()
    for name in ("url", "key", "microphone", "speaker"):
        parser.add_argument(f"--{name}", required=True)
    for name in ("page", "whisper", "piper"):
        parser.add_argument(f"--{name}")
    return Arguments(**vars(parser.parse_args()))


class Room:
    """Plays one WAV file in real time, and records the speaker from its first sample."""

    def __init__(self, args: Arguments) -> None:
        self._args = args
        self._start = time.monotonic()
        self._recording = bytearray()
        self._queue = bytearray()
        self._paused = False

    async def microphone(self) -> AsyncIterator[bytes]:
        """Yields each frame as it ends, then saves the recording."""
        with wave.open(self._args.microphone) as file:
            pcm = file.readframes(file.getnframes())
        size = round(MICROPHONE_RATE * FRAME_SECONDS) * SAMPLE_BYTES
        self._start = time.monotonic()
        self._recording.clear()
        print("listening", flush=True)
        for n in range(1, len(pcm) // size + 1):
            await asyncio.sleep(self._start + n * FRAME_SECONDS - time.monotonic())
            yield pcm[(n - 1) * size : n * size]
        self._catch_up()
        with wave.open(self._args.speaker, "wb") as out:
            out.setnchannels(1)
            out.setsampwidth(SAMPLE_BYTES)
            out.setframerate(SPEAKER_RATE)
            out.writeframes(self._recording)

    def play(self, pcm: bytes) -> None:
        self._catch_up()
        self._queue += pcm

    def pause(self, paused: bool) -> None:
        self._catch_up()
        self._paused = paused

    def clear(self) -> None:
        self._catch_up()
        self._queue.clear()

    def queued_seconds(self) -> float:
        self._catch_up()
        return len(self._queue) / SAMPLE_BYTES / SPEAKER_RATE

    def _catch_up(self) -> None:
        samples = int((time.monotonic() - self._start) * SPEAKER_RATE)
        due = samples * SAMPLE_BYTES - len(self._recording)
        played = 0 if self._paused else min(due, len(self._queue))
        self._recording += self._queue[:played] + bytes(due - played)
        del self._queue[:played]
