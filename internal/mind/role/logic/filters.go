package logic

import (
	"slices"

	"github.com/throng/throng/internal/mind/role"
	"github.com/throng/throng/internal/world"
)

const membersDoc = "Its members. Those that are disabled drop out."

var andFilter = role.DefineFilter("And", "Passes whom all its members pass.", func(a *role.Attrs) role.Filter {
	members := a.Filters("Filters", membersDoc).NonEmpty().Required()
	if len(members.List) == 0 {
		return nil
	}
	return members.Pass
})

var orFilter = role.DefineFilter("Or", "Passes whom any of its members passes.", func(a *role.Attrs) role.Filter {
	members := a.Filters("Filters", membersDoc).NonEmpty().Required()
	if len(members.List) == 0 {
		return nil
	}
	return func(n *role.NPC, other *world.View) bool {
		return slices.ContainsFunc(members.List, func(pass role.Filter) bool { return pass(n, other) })
	}
})

var notFilter = role.DefineFilter("Not", "Passes whom its filter does not.", func(a *role.Attrs) role.Filter {
	inner := a.Filter("Filter", "The filter to turn round.").Required()
	if inner == nil {
		return nil
	}
	return func(n *role.NPC, other *world.View) bool { return !inner(n, other) }
})
