package art

import "strings"

// Humanoid is the rig of townsfolk.
const Humanoid = "humanoid"

// Each chain starts at a joint that is already there. One with a * is there for the left, l, and for the right, r.
var chains = map[string][]string{
	"quadruped": {
		"root hips spine chest neck head jaw", "hips tail_1 tail_2",
		"chest front_upper_* front_lower_* front_foot_*", "hips hind_upper_* hind_lower_* hind_foot_*",
	},
	"insectoid": {
		"root thorax head", "thorax abdomen tail_1 tail_2 tail_3", "head pincer_* pincer_tip_*",
		"thorax front_upper_* front_lower_* front_foot_*", "thorax middle_upper_* middle_lower_* middle_foot_*",
		"thorax hind_upper_* hind_lower_* hind_foot_*",
	},
	"reptile": {
		"root hips spine chest neck head jaw", "hips tail_1 tail_2 tail_3 tail_4 tail_5",
		"chest front_upper_* front_lower_* front_foot_*", "hips hind_upper_* hind_lower_* hind_foot_*",
	},
	"serpent": {
		"root spine_1 spine_2 spine_3 spine_4 spine_5 spine_6 spine_7 spine_8 spine_9 spine_10", "spine_1 neck_1 neck_2 neck_3 head jaw",
	},
	"bird": {
		"root hips chest neck_1 neck_2 head jaw", "hips tail_1",
		"chest wing_upper_* wing_lower_* wing_tip_*", "hips leg_upper_* leg_lower_* leg_foot_*",
	},
	"shelled": {
		"root shell neck head jaw", "shell tail_1",
		"shell front_upper_* front_lower_* front_foot_*", "shell hind_upper_* hind_lower_* hind_foot_*",
	},
	Humanoid: {
		"root hips spine chest neck head jaw", "chest arm_upper_* arm_lower_* hand_*", "hips leg_upper_* leg_lower_* leg_foot_*",
	},
}

// RigOf returns the rig of a body family or [Humanoid], or nil if it is not built in. It is the caller's to change.
func RigOf(family string) *Rig {
	name := strings.ToLower(family)
	if chains[name] == nil {
		return nil
	}
	rig := &Rig{Name: name, Joints: []Joint{{Name: "root"}}}
	for _, chain := range chains[name] {
		for _, side := range []string{"l", "r"} {
			joints := strings.Fields(strings.ReplaceAll(chain, "*", side))
			for i, joint := range joints[1:] {
				rig.Joints = append(rig.Joints, Joint{joint, joints[i]})
			}
			if !strings.Contains(chain, "*") {
				break
			}
		}
	}
	return rig
}
