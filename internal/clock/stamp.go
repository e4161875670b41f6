package clock

import "time"

// Stamp returns a date and time of RFC 3339 in UTC and to the second. Such texts sort as their times do.
func Stamp(text string) (string, error) {
	at, err := time.Parse(time.RFC3339, text)
	return at.UTC().Format(time.RFC3339), err
}
