package studio

func (s *Studio) servePlay() {}
