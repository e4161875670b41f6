// Package art says what the art of a monster or a townsperson must have: a rig, clips that are timed
// from the bestiary, and files in the pack's Art folder. It judges nothing: package gates does.
package art

// Folder is where a pack has its art. Sub-folders mean nothing.
const Folder = "Art"

// What follows a subject's id in the names of its files, before the extension. The model has nothing there.
const (
	TurnaroundSuffix = ".turnaround"
	PortraitSuffix   = ".portrait"
	EvidenceSuffix   = ".evidence"
)

// Frame is the seconds by which a clip may differ from the bestiary.
const Frame = 1.0 / 30

// Outfits are those of the townsfolk's kit.
var Outfits = []string{"town", "trainer", "travel"}

// Rig is the joints that all bodies of a family share.
type Rig struct {
	Name   string
	Joints []Joint // each after its parent
}

// Joint is one of a rig.
type Joint struct {
	Name, Parent string // the root has no parent
}

// Clip is an animation that a model must have.
type Clip struct {
	Name string
	Kind ClipKind
	// Seconds is how long it must be if it is Timed, and otherwise a good length for a placeholder.
	Seconds float64
	Timed   bool
	// An ability holds its pose from HoldFrom to HoldTo, and then strikes.
	HoldFrom, HoldTo float64
	Telegraph        *Telegraph // of an ability
	Lifts            bool       // a reaction that takes the body off the ground
}

// ClipKind is what a clip is for.
type ClipKind string

// The kinds.
const (
	Locomotion ClipKind = "locomotion" // idles, walk, run, turn and spawn
	Attack     ClipKind = "attack"
	Ability    ClipKind = "ability"
	Reaction   ClipKind = "reaction"
	Death      ClipKind = "death"
	Break      ClipKind = "break"
	Phase      ClipKind = "phase"
	Talk       ClipKind = "talk" // and gestures
)

// Telegraph binds an ability's decal to its clip, under "telegraph" in the extras of the animation.
type Telegraph struct {
	Shape       string  `json:"shape"`
	Fill        float64 `json:"fillS"`
	AimLock     string  `json:"aimLock"`
	Radius      float64 `json:"radius,omitempty"`
	InnerRadius float64 `json:"innerRadius,omitempty"`
	Angle       float64 `json:"angle,omitempty"`
	Length      float64 `json:"length,omitempty"`
	Width       float64 `json:"width,omitempty"`
}
