"""A LiveKit AgentSession, with its default turn settings, in a Room."""

import asyncio
import time

import room
from livekit import rtc
from livekit.agents import Agent, AgentSession, function_tool
from livekit.agents.voice import io
from livekit.plugins import openai


class Microphone(io.AudioInput):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(label="microphone")
        self.frames: asyncio.Queue[bytes] = asyncio.Queue()

    async def __anext__(self) -> rtc.AudioFrame:
        pcm = await self.frames.get()
        samples = len(pcm) // room.SAMPLE_BYTES
        return rtc.AudioFrame(pcm, room.MICROPHONE_RATE, 1, samples)


class Speaker(io.AudioOutput):  # type: ignore[misc]
    """Buffers and pauses as a LiveKit room's output does."""

    def __init__(self, place: room.Room) -> None:
        super().__init__(
            label="speaker",
            capabilities=io.AudioOutputCapabilities(pause=True),
            sample_rate=room.SPEAKER_RATE,
        )
        self._place = place
        self._seconds = 0.0  # of the reply so far
        self._started = False
        self._paused = False
        self._draining: asyncio.Task[None] | None = None

    async def capture_frame(self, frame: rtc.AudioFrame) -> None:
        if self._draining:
            await asyncio.wait([self._draining])
        await super().capture_frame(frame)
        self._place.play(bytes(frame.data))
        self._seconds += frame.duration
        self._report_start()

    def flush(self) -> None:
        super().flush()
        if self._seconds and not self._draining:
            self._draining = asyncio.create_task(self._drain())

    def clear_buffer(self) -> None:
        if self._draining:
            self._draining.cancel()
        if self._seconds:
            super().flush()
            self._report_end(interrupted=True)

    def pause(self) -> None:
        self._paused = True
        self._place.pause(True)

    def resume(self) -> None:
        self._paused = False
        self._place.pause(False)
        self._report_start()

    async def _drain(self) -> None:
        while left := self._place.queued_seconds():
            await asyncio.sleep(max(left, room.FRAME_SECONDS) if self._paused else left)
        self._report_end(interrupted=False)

    def _report_start(self) -> None:
        if self._seconds and not self._started and not self._paused:
            self._started = True
            self.on_playback_started(created_at=time.time())

    def _report_end(self, interrupted: bool) -> None:
        position = max(0.0, self._seconds - self._place.queued_seconds())
        self._place.clear()
        self._seconds, self._started, self._draining = 0.0, False, None
        self.on_playback_finished(playback_position=position, interrupted=interrupted)


async def main(args: room.Arguments) -> None:
    async def snapshot() -> str | None:
        """Read the open page."""
        return args.page

    service = {"api_key": args.key, "base_url": args.url}
    session = AgentSession(
        stt=openai.STT(model=room.LISTEN_MODEL, **service),
        llm=openai.LLM(
            model=room.REASON_MODEL, max_completion_tokens=room.MAX_TOKENS, **service
        ),
        # Its default, MP3, would have to be decoded first.
        tts=openai.TTS(
            model=room.SPEAK_MODEL, voice=room.VOICE, response_format="pcm", **service
        ),
    )
    place = room.Room(args)
    microphone = Microphone()
    session.input.audio, session.output.audio = microphone, Speaker(place)
    tools = [function_tool(snapshot)] if args.page else []
    await session.start(
        Agent(instructions=room.INSTRUCTIONS, tools=tools), record=False
    )
    async for pcm in place.microphone():
        microphone.frames.put_nowait(pcm)
    await session.aclose()


if __name__ == "__main__":
    asyncio.run(main(room.arguments()))
