package studio

func (s *Studio) serveTimeline() {}
