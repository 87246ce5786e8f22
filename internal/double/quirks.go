package double

// A Quirk is a set of oddities that some provider has and every client must bear.
type Quirk uint

// The quirks.
const (
	WholeCalls         Quirk = 1 << iota // a tool call comes in one delta
	EmptyCallIDs                         // every call's id is ""
	NullCallIDs                          // every call's id is null
	SameCallIDs                          // every call's id is the same
	NoCallIndex                          // call deltas lack an index
	TrailingSpace                        // a delta of white space follows each call
	FinishStop                           // the finish reason is "stop" despite calls
	NoFinish                             // there is no finish reason
	UsageRepeatsFinish                   // the last chunk repeats the finish reason
	Unstreamed                           // a reply comes whole though a stream was asked for
	ThinkTags                            // reasoning comes in the content, between think tags
	UnsignedReasoning                    // reasoning text never gets its signature
	EmptyDetails                         // reasoning_details is [], and must be echoed so
	TextErrorCodes                       // an error in a stream has a name for its code
	BarePCM                              // the content type of PCM gives no rate
	Stereo                               // PCM has two channels
	OddWrites                            // audio comes in writes of 4063, 1697, 1 and 3 bytes
	VoiceStrings                         // the voice list holds strings, not objects
)

func (s *Server) has(q Quirk) bool { return (s.config.Quirks|s.rules.quirks)&q != 0 }
