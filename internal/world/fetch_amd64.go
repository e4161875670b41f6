package world

//go:noescape
func fetchBody(b *Body)

//go:noescape
func fetchViews(a, b *View)

//go:noescape
func fetchWords(words []uint32)

//go:noescape
func fetchFlock(f *Flock)
