package world

import "strings"

// Symbol stands for the name of an item or a weather in plain state. The zero Symbol is "".
type Symbol int32

// Word returns the name that a symbol stands for, as it was first spelt.
func (w *World) Word(s Symbol) string { return w.words[s] }

// Lower returns that name in lower case, for matching against patterns.
func (w *World) Lower(s Symbol) string { return w.lowerWords[s] }

// intern may run only between the parallel phases.
func (w *World) intern(word string) Symbol {
	s, known := w.symbols[word]
	if known {
		return s
	}
	lower := strings.ToLower(word)
	if s, known = w.symbols[lower]; !known {
		s = Symbol(len(w.words))
		w.words, w.lowerWords = append(w.words, word), append(w.lowerWords, lower)
	}
	w.symbols[word], w.symbols[lower] = s, s
	return s
}
