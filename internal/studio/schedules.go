package studio

func (s *Studio) serveSchedules() {}
