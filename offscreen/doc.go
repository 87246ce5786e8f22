// Package offscreen is Go's end of the audio link to the extension's offscreen
// document, which holds the browser's microphone and speaker.
//
// # Transports
//
// The microphone comes up as an Opus track and playback goes down a data
// channel as raw PCM, over WebRTC on a TCP port of 127.0.0.1 that listens only
// during the handshake. The same audio goes through the [Browser] itself when
// that has no network interface but loopback, when WebRTC has not connected
// after 5 s, or when it fails later. Across such a failure, playback resumes at
// the very sample where it stopped; what was said before the failure was
// noticed, which takes up to 3 s, is lost.
//
// # Slow readers
//
// Nothing in a [Link] waits for its reader. [Link.Frames] holds 10 s of audio,
// in order; a reader further behind than that loses the oldest, and is not
// told. [Link.Playhead] holds only the latest count, and [Link.Notices] the
// latest few notices.
package offscreen
