//go:build !amd64

package world

func fetchBody(*Body)       {}
func fetchViews(_, _ *View) {}
func fetchWords([]uint32)   {}
func fetchFlock(*Flock)     {}
