package pack

import "strings"

// Match reports whether an id fits a pattern, in which * stands for any text
// and ? for any one byte. Unlike path.Match, no other character is special.
func Match(pattern, id string) bool {
	p, i := 0, 0
	star, resume := -1, 0
	for i < len(id) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, i
			p++
		case p < len(pattern) && (pattern[p] == '?' || pattern[p] == id[i]):
			p, i = p+1, i+1
		case star >= 0:
			resume++
			p, i = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// Patterns is a list of patterns that ignore letter case, as ids do.
type Patterns []string

// NewPatterns prepares patterns for matching.
func NewPatterns(patterns []string) Patterns {
	lower := make(Patterns, len(patterns))
	for i, p := range patterns {
		lower[i] = strings.ToLower(p)
	}
	return lower
}

// Match reports whether an id, given in lower case, fits any of the patterns.
func (p Patterns) Match(lowerID string) bool {
	for _, pattern := range p {
		if Match(pattern, lowerID) {
			return true
		}
	}
	return false
}
