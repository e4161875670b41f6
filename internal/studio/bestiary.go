package studio

func (s *Studio) serveBestiary() {}
