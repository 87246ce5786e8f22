"""Pipecat's own starter pipeline, with its default turn settings, in a Room."""

import asyncio
from pathlib import Path
from typing import Any

import room
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import (
    Frame,
    InputAudioRawFrame,
    InterruptionFrame,
    OutputAudioRawFrame,
    StartFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.processors.frame_processor import FrameDirection
from pipecat.services.llm_service import FunctionCallParams
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.openai.stt import OpenAISTTService
from pipecat.services.openai.tts import OpenAITTSService
from pipecat.transports.base_input import BaseInputTransport
from pipecat.transports.base_output import BaseOutputTransport
from pipecat.transports.base_transport import TransportParams
from pipecat.workers.runner import WorkerRunner

PARAMS = TransportParams(audio_in_enabled=True, audio_out_enabled=True)


class Microphone(BaseInputTransport):  # type: ignore[misc]
    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)


class Speaker(BaseOutputTransport):  # type: ignore[misc]
    def __init__(self, place: room.Room) -> None:
        super().__init__(PARAMS)
        self._place = place
        self.ready = asyncio.Event()

    async def start(self, frame: StartFrame) -> None:
        await super().start(frame)
        await self.set_transport_ready(frame)
        self.ready.set()

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        if isinstance(frame, InterruptionFrame):
            self._place.clear()
        await super().process_frame(frame, direction)

    async def write_audio_frame(self, frame: OutputAudioRawFrame) -> bool:
        self._place.play(frame.audio)
        # Returning a frame early leaves no gap before the next.
        await asyncio.sleep(self._place.queued_seconds() - room.FRAME_SECONDS)
        return True


def listener(args: room.Arguments) -> Any:
    if args.whisper is None:
        settings = OpenAISTTService.Settings(model=room.LISTEN_MODEL)
        return OpenAISTTService(api_key=args.key, base_url=args.url, settings=settings)
    from pipecat.services.whisper.stt import WhisperSTTService

    settings = WhisperSTTService.Settings(model=args.whisper)
    return WhisperSTTService(device="cpu", compute_type="int8", settings=settings)


def voice(args: room.Arguments) -> Any:
    if args.piper is None:
        settings = OpenAITTSService.Settings(model=room.SPEAK_MODEL, voice=room.VOICE)
        return OpenAITTSService(api_key=args.key, base_url=args.url, settings=settings)
    from pipecat.services.piper.tts import PiperTTSService

    file = Path(args.piper)
    settings = PiperTTSService.Settings(voice=file.stem)
    # By default it drops a sentence that takes a slow machine over 3 s to synthesize.
    return PiperTTSService(
        download_dir=file.parent, settings=settings, stop_frame_timeout_s=10.0
    )


async def main(args: room.Arguments) -> None:
    async def snapshot(params: FunctionCallParams) -> None:
        """Read the open page."""
        await params.result_callback(args.page)

    model = OpenAILLMService(
        api_key=args.key,
        base_url=args.url,
        settings=OpenAILLMService.Settings(
            model=room.REASON_MODEL,
            system_instruction=room.INSTRUCTIONS,
            max_completion_tokens=room.MAX_TOKENS,
        ),
    )
    user, assistant = LLMContextAggregatorPair(
        LLMContext(tools=[snapshot]) if args.page else LLMContext(),
        user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer()),
    )
    place = room.Room(args)
    microphone, speaker = Microphone(PARAMS), Speaker(place)
    stages = [microphone, listener(args), user, model, voice(args), speaker, assistant]
    worker = PipelineWorker(
        Pipeline(stages),
        params=PipelineParams(
            audio_in_sample_rate=room.MICROPHONE_RATE,
            audio_out_sample_rate=room.SPEAKER_RATE,
        ),
    )
    runner = WorkerRunner(handle_sigint=False)
    await runner.add_workers(worker)

    async def talk() -> None:
        await speaker.ready.wait()
        async for pcm in place.microphone():
            frame = InputAudioRawFrame(pcm, room.MICROPHONE_RATE, 1)
            await microphone.push_audio_frame(frame)
        await worker.cancel()

    await asyncio.gather(runner.run(), talk())


if __name__ == "__main__":
    asyncio.run(main(room.arguments()))
