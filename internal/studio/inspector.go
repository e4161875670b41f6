package studio

func (s *Studio) serveInspector() {}
