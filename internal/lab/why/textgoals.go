package why

import (
	"cmp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/trace"
)

// mostLinks is how many of the states on the way to a goal the text explains. The JSON has all.
const mostLinks = 3

func (a *Answer) writeGoals(p *page) {
	goal := a.Goals[0]
	if goal.Reached {
		p.title("Why not %s? That is just what it is at.", goal.Name)
		return
	}
	links := a.Links()
	p.title("Why not %s?", goal.Name)
	writeRoutes(p, goal, links)
	var others []string
	for i, link := range links {
		if i >= mostLinks {
			others = append(others, link.Name)
			continue
		}
		p.title("And what would lead to %s?", link.Name)
		writeRoutes(p, link, links[i+1:])
	}
	if others != nil {
		p.title("Other ways go through %s.", some(others))
	}
}

// nearness is 0 for a goal with a route that was tested, 1 for one with a route in the NPC's state, and else 2.
func nearness(g *trace.Goal) int {
	least := 2
	for _, r := range g.Routes {
		if r.Obstacle == trace.Preempted {
			least = min(least, 1)
		} else if r.Obstacle != trace.OtherState && r.Obstacle != trace.Outside {
			least = 0
		}
	}
	return least
}

// Links returns the further goals that are worth reading: those that can be entered from where the NPC is, the best first.
// The best comes after the chain of goals that leads to it.
func (a *Answer) Links() (links []*trace.Goal) {
	parents, depths := map[string]*trace.Goal{}, map[string]int{}
	for _, g := range a.Goals { // they are in the order of a search by breadth
		for _, r := range g.Routes {
			if r.Needs != "" && r.Needs != a.Goals[0].Name && parents[r.Needs] == nil {
				parents[r.Needs], depths[r.Needs] = g, depths[g.Name]+1
			}
		}
	}
	links = slices.DeleteFunc(slices.Clone(a.Goals[1:]), func(g *trace.Goal) bool { return nearness(g) == 2 })
	if len(links) == 0 {
		return a.Goals[1:]
	}
	slices.SortStableFunc(links, func(a, b *trace.Goal) int { return cmp.Or(depths[a.Name]-depths[b.Name], nearness(a)-nearness(b)) })
	for g := parents[links[0].Name]; g != nil && g != a.Goals[0]; g = parents[g.Name] {
		links = slices.Insert(links, 0, g)
	}
	return links
}

// writeRoutes lists in full those under the states that are explained next, and only names the other states.
func writeRoutes(p *page, goal *trace.Goal, next []*trace.Goal) {
	if len(goal.Routes) == 0 {
		p.line(1, "Nothing of its own leads there.")
	}
	var states []string
	under := map[string][]string{}
	for _, r := range goal.Routes {
		if line := r.By + place(r.Source); r.Needs == "" {
			writeRoute(p, r)
		} else if !slices.Contains(under[r.Needs], line) {
			if under[r.Needs] = append(under[r.Needs], line); len(under[r.Needs]) == 1 {
				states = append(states, r.Needs)
			}
		}
	}
	for _, link := range next[:min(len(next), mostLinks)] {
		if under[link.Name] != nil {
			p.line(1, "Under the state %s, which it is not in:", link.Name)
			states = slices.DeleteFunc(states, func(state string) bool { return state == link.Name })
		}
		for _, line := range under[link.Name] {
			p.line(2, "%s", line)
		}
	}
	if len(states) > 0 {
		p.line(1, "More routes lie under %s.", some(states))
	}
}

func writeRoute(p *page, r *trace.Route) {
	p.line(1, "%s%s", r.By, place(r.Source))
	if r.Step == nil {
		p.line(2, "%s", sentence(r.Says))
	} else {
		p.line(2, "%s:", strings.TrimSuffix(sentence(r.Says), "."))
		p.step(3, r.Step)
	}
	if r.Untried != nil {
		p.line(2, "Had it been tested, it would have %s:", r.Untried.Outcome)
		p.step(3, r.Untried)
	}
}
