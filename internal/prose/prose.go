// Package prose words counts, lists and names for people, the same way in every report.
//
// Nothing here changes what it is given.
package prose

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count writes "1 role" or "2 roles".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Round writes a number with at most some decimals, and never as "-0".
func Round(x float64, places int) string {
	if math.Abs(x) >= 1e15 {
		return strconv.FormatFloat(x, 'g', 12, 64)
	}
	scale := math.Pow10(places)
	if x = math.Round(x*scale) / scale; x == 0 {
		return "0"
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// Cut returns the first entries of a list and, in place of the rest, one that says "and 3 more".
func Cut(list []string, most int) []string {
	if len(list) <= most {
		return list
	}
	return append(list[:most:most], fmt.Sprintf("and %d more", len(list)-most))
}

// First joins the first entries of a list, as "a, b and 3 more".
func First(list []string, most int) string {
	if len(list) <= most {
		return strings.Join(list, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
}

// Few is [First], but names a last entry rather than say "and 1 more".
func Few(list []string, most int) string {
	if len(list) == most+1 {
		most++
	}
	return First(list, most)
}

// Shorten cuts a text after some characters, and marks the cut with "...".
func Shorten(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}

// Capital gives a text a capital first letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if first == utf8.RuneError {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Title turns an id such as "orchard_boar" into "Orchard Boar".
func Title(id string) string {
	words := strings.Fields(strings.ReplaceAll(id, "_", " "))
	for i, word := range words {
		words[i] = Capital(word)
	}
	return strings.Join(words, " ")
}

// Index returns where a name stands among some, in any letter case, or -1.
func Index(names []string, name string) int {
	return slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}

// Has reports whether a name is among some, in any letter case.
func Has(names []string, name string) bool { return Index(names, name) >= 0 }
