package world

// Commons is what all the minds of one sort share in a world. It is part of the
// world's state. It may change only between steps, and minds may read it in any phase.
type Commons interface {
	Clone() Commons
	// Saved returns a pointer to all that the future depends on, as plain data.
	Saved() any
}

// Share adds commons under a name.
func (w *World) Share(name string, c Commons) { w.commons[name] = c }

// Commons returns those with a name, or nil. They hold until the world is restored.
func (w *World) Commons(name string) Commons { return w.commons[name] }
