package diag

// Excerpt returns the span's first line as [WriteText] shows it: what precedes the span, the span, and what follows.
// All are empty for a whole file.
func (s Span) Excerpt() (before, marked, after string) { return excerpt(s) }
