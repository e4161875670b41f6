package timeline

// Captions is the sentences of the text and the SVG, for whoever else draws a [Day].
type Captions struct {
	Current string     `json:"current"`
	Next    string     `json:"next"`
	Path    string     `json:"path"`
	Walks   []string   `json:"walks"`
	Reasons [][]string `json:"reasons"` // for each segment, why its block won
	Rules   []string   `json:"rules"`   // what each did, or what kept it out
}

// Captions returns those of the day.
func (d *Day) Captions() Captions {
	c := Captions{Current: d.currentWords(), Next: d.nextWords(), Path: d.pathWords()}
	for i := range d.Walks {
		c.Walks = append(c.Walks, d.Walks[i].words())
	}
	for i := range d.Segments {
		c.Reasons = append(c.Reasons, d.Segments[i].reasons())
	}
	for i := range d.Rules {
		c.Rules = append(c.Rules, d.Rules[i].step().Says)
	}
	return c
}
