package art

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/throng/throng/internal/diag"
	"github.com/throng/throng/internal/jsondoc"
	"github.com/throng/throng/internal/pack"
)

const (
	notesFile = "art.json"
	maxJoints = 256 // of a rig
)

// Notes is what art.json says of a subject. What it leaves out is zero.
type Notes struct {
	PortraitID, TurnaroundID string // of the requests for them
	ImageTo3D                bool   // the mesh was made from a picture
	Outfit                   string // of a townsperson
	Triangles                int    // likewise

	id   jsondoc.Name
	pack *pack.Pack
}

type subjectEntry struct {
	jsondoc.CamelCase
	ID         jsondoc.Name `key:"id" check:"required" refers:"monster,npc" doc:"The monster's id, or the NpcId."`
	PortraitID jsondoc.Name `key:"portraitId" doc:"The id of the request for its portrait, such as ART-MON-012."`
	ImageTo3D  bool         `key:"imageTo3d" doc:"The mesh was made from a picture, so it needs a sign-off."`
}

type rigEntry struct {
	jsondoc.CamelCase
	ID     jsondoc.Name     `key:"id" check:"required" doc:"What a bodyFamily calls it. One with the name of a built-in rig replaces that."`
	Chains [][]jsondoc.Name `check:"required" doc:"Lists of joints, each hanging from the one before. A * stands for both l and r."`
}

type declaredRig struct {
	Rig
	id   jsondoc.Name
	pack *pack.Pack
}

// Notes returns those of a subject.
func (c *Catalog) Notes(subject string) Notes {
	if n := c.notes[subject]; n != nil {
		return *n
	}
	return Notes{}
}

// Rig returns the one that art.json declares or else the one that is built in, or nil.
func (c *Catalog) Rig(name string) *Rig {
	if r := c.rigs[strings.ToLower(name)]; r != nil {
		return &r.Rig
	}
	return RigOf(name)
}

type artFile struct {
	jsondoc.CamelCase
	Monsters []struct {
		subjectEntry
		TurnaroundID jsondoc.Name `key:"turnaroundId" doc:"The id of the request for its turnaround, such as ART-MON-053."`
	} `doc:"What the files of monsters cannot tell."`
	Townsfolk []struct {
		subjectEntry
		Outfit    jsondoc.Name `as:"outfit" doc:"The one that it wears. Default: each is tried."`
		Triangles int          `check:"min=1" doc:"Its budget of triangles."`
	} `doc:"What the files of townsfolk cannot tell."`
	Rigs []rigEntry `doc:"Skeletons, beside the built-in ones."`
}

func (c *Catalog) readNotes(e pack.Entry, from Sources, log *diag.Log) {
	var file artFile
	root := e.Fenced().Read(log)
	if root == nil {
		return
	}
	jsondoc.Decode(root, &file, log, diag.Error) // a slip in imageTo3d would spare a mesh its approval
	add := func(s subjectEntry, noun string, ids []string, n Notes) {
		subject := c.subjects[strings.ToLower(s.ID.Text)]
		if s.ID.Span.File == nil {
			return
		} else if !slices.Contains(ids, subject) {
			log.Warn(diag.MatchesNothing, s.ID.Span, "there is no %s %q", noun, s.ID.Text).Suggest(s.ID.Text, ids)
			return
		}
		if first := c.notes[subject]; first != nil && first.pack == e.Pack {
			pack.ReportClash(log, noun, first.id, s.ID, true)
		}
		n.ImageTo3D, n.id, n.pack = s.ImageTo3D, s.ID, e.Pack
		c.notes[subject] = &n
	}
	asked := map[string]diag.Span{}
	request := func(id jsondoc.Name, prefix, example string) string {
		text := strings.ToUpper(id.Text)
		switch first, taken := asked[text]; {
		case id.Span.File == nil:
		case !requestID.MatchString(text) || !strings.HasPrefix(text, prefix):
			log.Error(diag.BadID, id.Span, "%q is not the id of a request that starts with %s", id.Text, prefix).Help("such as %s", example)
		case taken:
			log.Warn(diag.DuplicateID, id.Span, "two pictures have the id %s", text).Note(first, "here is the other")
		default:
			asked[text] = id.Span
		}
		return text
	}
	for _, m := range file.Monsters {
		add(m.subjectEntry, "monster", from.Monsters, Notes{PortraitID: request(m.PortraitID, "ART-", "ART-MON-012"), TurnaroundID: request(m.TurnaroundID, "ART-MON-", "ART-MON-053")})
	}
	for _, t := range file.Townsfolk {
		outfit := strings.ToLower(t.Outfit.Text)
		if t.Outfit.Span.File != nil && !slices.Contains(Outfits, outfit) {
			log.Error(diag.BadValue, t.Outfit.Span, "outfit is %s, not %q", diag.Either(Outfits), t.Outfit.Text).Suggest(t.Outfit.Text, Outfits)
		}
		add(t.subjectEntry, "townsperson", from.Townsfolk, Notes{PortraitID: request(t.PortraitID, "ART-NPC-", "ART-NPC-007"), Outfit: outfit, Triangles: t.Triangles})
	}
	for _, r := range file.Rigs {
		key := strings.ToLower(r.ID.Text)
		if first := c.rigs[key]; first != nil && first.pack == e.Pack {
			pack.ReportClash(log, "rig", first.id, r.ID, true)
		}
		if r.ID.Span.File != nil {
			c.rigs[key] = &declaredRig{r.rig(log), r.ID, e.Pack}
		}
	}
}

var requestID = regexp.MustCompile(`^ART(-[A-Z0-9_]+){2,}$`)

// sided returns the chains, and one with a * for the left and for the right.
func (r rigEntry) sided() (chains [][]jsondoc.Name) {
	for _, chain := range r.Chains {
		star := slices.IndexFunc(chain, func(joint jsondoc.Name) bool { return strings.Contains(joint.Text, "*") })
		if star < 0 {
			chains = append(chains, chain)
			continue
		}
		// The sides share what comes before they part.
		for side, part := range [][]jsondoc.Name{slices.Clone(chain), slices.Clone(chain[max(star-1, 0):])} {
			for i := range part {
				part[i].Text = strings.ReplaceAll(part[i].Text, "*", "lr"[side:side+1])
			}
			chains = append(chains, part)
		}
	}
	return chains
}

func (r rigEntry) rig(log *diag.Log) Rig {
	rig, known := Rig{Name: r.ID.Text}, []string{}
	for _, chain := range r.sided() {
		for i, joint := range chain {
			switch seen := slices.Contains(known, Plain(joint.Text)); {
			case len(known) == maxJoints && !seen:
				log.Error(diag.Limit, joint.Span, "the rig has more than the limit of %d joints", maxJoints)
				return rig
			case i == 0 && seen:
			case i == 0 && len(known) > 0:
				log.Error(diag.MissingReference, joint.Span, "a chain starts at a joint of an earlier one, and none has %q", joint.Text).Suggest(joint.Text, known)
				known = append(known, Plain(joint.Text))
			case seen:
				log.Error(diag.DuplicateID, joint.Span, "the rig has the joint %q twice", joint.Text)
			default:
				known, rig.Joints = append(known, Plain(joint.Text)), append(rig.Joints, Joint{Name: joint.Text})
				if i > 0 {
					rig.Joints[len(rig.Joints)-1].Parent = chain[i-1].Text
				}
			}
		}
	}
	if len(known) < 2 && r.Chains != nil {
		log.Error(diag.BadValue, r.ID.Span, "the rig needs a chain of two joints or more").Help(`such as "chains": [["root", "hips", "head"], ["hips", "tail"]]`)
	}
	return rig
}

var (
	separators = strings.NewReplacer(" ", "_", ".", "_", "-", "_")
	layer      = regexp.MustCompile(`\|([^|]*:)?(base|anim)?[ _]?layer[ _.]?\d*$`) // what an FBX puts after a clip's name
)

// Plain returns the name of a joint, a clip or an outfit without what exporters do to it: so "Armature|mixamorig:Hand.L" is "hand_l".
func Plain(name string) string {
	if name = strings.ToLower(norm.NFC.String(name)); strings.Contains(name, "layer") {
		name = layer.ReplaceAllString(name, "")
	}
	name = separators.Replace(strings.TrimSpace(name[strings.LastIndexAny(name, "|:")+1:]))
	for _, prefix := range []string{"mixamorig_", "mixamorig", "def_", "armature_"} {
		name = strings.TrimPrefix(name, prefix)
	}
	return strings.TrimSuffix(name, "_armature")
}
