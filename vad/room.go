package vad

const (
	floorBlock  = 5  // frames averaged, so that one quiet frame does not count
	floorBlocks = 30 // 1.5 s: speech dips to the floor more often than that

	// A stream may begin in mid-word, so at first the floor is taken to be
	// lower than anything heard, by a doubt that fades with each block.
	initialDoubt = 24.0 // dB
	doubtBlocks  = 20
)

const (
	// A room is taken to be busy until it has been heard, and again when its
	// floor leaps, since all that came before was then measured against another room.
	busySwell  = 4.0 // dB
	busyBlocks = 30  // what that guess is worth
	floorLeap  = 10.0

	swellBlocks = 150 // how long the swell remembers

	// The most that one block adds to the swell. Typing and clatter are told
	// from speech by their lack of pitch, and need not deafen the detector.
	maxClatter   = 8.0
	maxMurmur    = 24.0
	murmurFrames = 50 // how long a murmur is taken to last after any pitch

	mutedLevel = -75.0 // dBFS that says nothing about the room
)

// A background is what is known of the noise at one moment.
type background struct {
	// floor is the level of the quietest recent moment, in dBFS. It falls at
	// once, and rises when a sound has been steady for its whole memory.
	floor bands

	// swell is how far above the floor the vowel band is, on average, while the
	// user is silent: about 1 dB for a fan, and 4 dB for talk at a distance.
	swell float64
}

// A room tracks the background.
type room struct {
	background

	blocks    [floorBlocks]bands // dBFS
	power     bands              // of the block so far
	frames    int
	murmurEnd int // a frame
	heard     int // blocks behind the swell
}

func newRoom() room {
	return room{background: background{bands{}.decibels(), busySwell}, heard: busyBlocks}
}

// add takes a frame's power, whether it has a pitch, and whether it is outside any utterance.
func (r *room) add(power bands, pitched, idle bool) {
	for band, p := range power {
		r.power[band] += p / floorBlock
	}
	if r.frames++; pitched {
		r.murmurEnd = r.frames + murmurFrames
	}
	if r.frames%floorBlock != 0 {
		return
	}
	seen, block, before := r.frames/floorBlock, r.power.decibels(), r.floor
	r.blocks[(seen-1)%floorBlocks], r.power, r.floor = block, bands{}, block
	for _, b := range r.blocks[:min(seen, floorBlocks)] {
		r.floor = r.floor.lower(b)
	}
	switch level, floor := block[vowelBand], r.floor[vowelBand]; {
	case seen > floorBlocks && floor > before[vowelBand]+floorLeap:
		r.swell, r.heard = busySwell, busyBlocks
	case idle && level > mutedLevel:
		r.learn(level - floor)
	}
	for band := range r.floor {
		r.floor[band] -= initialDoubt * float64(max(0, doubtBlocks-seen)) / doubtBlocks
	}
}

func (r *room) learn(overFloor float64) {
	most := maxClatter
	if r.frames < r.murmurEnd {
		most = maxMurmur
	}
	r.heard = min(r.heard+1, swellBlocks)
	r.swell += (min(overFloor, most) - r.swell) / float64(r.heard)
}

// under returns the background with its floor raised to just under the
// quietest moment of a sound and the pause after it.
func (b background) under(sound []frame) background {
	const allowance = 4.0 // dB, since a short while may not reach the floor
	var lowest bands
	for ; len(sound) >= floorBlock; sound = sound[1:] {
		var mean bands
		for _, f := range sound[:floorBlock] {
			for band, level := range f.levels {
				mean[band] += level / floorBlock
			}
		}
		lowest = lowest.lower(mean)
	}
	for band, level := range lowest {
		b.floor[band] = max(b.floor[band], level-allowance)
	}
	return b
}
