package testkit

// Hamlet returns a pack with a quests.json, for which it has npc.ann at the origin, npc.bo 10 blocks east of her, and a boar
// that drops a Hide in the area sty. Ann works from 08:00 to 12:00, and then sits 20 blocks south. Both sleep from 22:00 to 08:00.
func Hamlet(quests string) Files {
	return Files{
		"Quests/quests.json": quests,
		"Schedules/Ann.json": Day("ann", `"Blocks": [<work 8:00-12:00 @home Work>, <rest 12:00-22:00 @green Sit | "LeaveEarly": false>, <sleep 22:00-08:00 @home Sleep>]`),
		"Schedules/Bo.json":  Day("bo", `"Blocks": [<work 8:00-22:00 @shop Work>, <sleep 22:00-08:00 @shop Sleep>]`),
		"Locations/All.json": `{"Locations": [{"LocationId": "location.home", "At": [0, 0, 0], "Facing": "North", "Capacity": 1},
			{"LocationId": "location.shop", "At": [10, 0, 0]}, {"LocationId": "location.green", "At": [0, 0, 20]}]}`,
		"Monsters/bestiary.json": `{"monsters": [{"id": "boar", "level": 1, "nature": "neutral", "hp": 20, "xp": 10, "size": "medium", "bodyFamily": "quadruped",
			"weightClass": "medium", "reactionSet": "beast", "hitMaterial": "hide", "basicAttack": {"damage": 1}, "drops": [{"item": "Hide"}], "abilities": [
				{"id": "stomp", "shape": "circle", "radius": 2, "telegraphS": 2, "damage": 1, "cooldownS": 9},
				{"id": "charge", "shape": "line", "length": 5, "width": 1, "telegraphS": 2, "damage": 1, "cooldownS": 9}]}],
			"areas": [{"id": "sty", "at": [40, 0, 0], "radius": 5, "monsters": [{"monster": "boar", "count": 2}], "respawnS": 10}]}`,
	}
}
