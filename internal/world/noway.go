package world

// FindsNoWay reports whether search after search has found no way to a body's goal.
func (b *Body) FindsNoWay() bool { return b.route.state == NavDefer }
