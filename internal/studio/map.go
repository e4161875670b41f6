package studio

func (s *Studio) serveMap() {}
