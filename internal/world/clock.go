package world

import (
	"fmt"
	"math"
)

const (
	secondsPerHour = 3600
	secondsPerDay  = 24 * secondsPerHour
	// MaxDay is the last day that the clock can be set to.
	MaxDay = 10_000_000
)

// gameSeconds returns the game time that passes in some ticks.
func (w *World) gameSeconds(ticks int64) float64 {
	return float64(ticks) * secondsPerDay / (w.settings.DayLength * w.settings.Rate)
}

// Clock returns the game time, in game seconds since the first day began.
func (w *World) Clock() float64 {
	return w.settings.ClockBase + w.gameSeconds(w.settings.Tick-w.settings.ClockTick)
}

// Lived returns the game seconds that have passed. A jump of the clock, either way, counts as that much.
func (w *World) Lived() float64 { return w.settings.Jumped + w.gameSeconds(w.settings.Tick) }

// DayLength returns the seconds that a game day takes.
func (w *World) DayLength() float64 { return w.settings.DayLength }

// GameTicks returns the ticks in which some game seconds pass, rounded up.
func (w *World) GameTicks(gameSeconds float64) int64 {
	return w.Ticks(gameSeconds * w.settings.DayLength / secondsPerDay)
}

// Day returns the day, counted from 0.
func (w *World) Day() int { return int(math.Floor(w.Clock() / secondsPerDay)) }

func (w *World) midnight() float64 { return float64(float64(w.Day()) * secondsPerDay) }

// Hour returns the time of day, from 0 to below 24.
func (w *World) Hour() float64 { return (w.Clock() - w.midnight()) / secondsPerHour }

// SetClock moves the clock, either way, to some game seconds after the first day began.
type SetClock struct{ Seconds float64 }

func (in SetClock) apply(w *World) error {
	if !(in.Seconds >= 0 && in.Seconds < (MaxDay+1)*secondsPerDay) {
		return fmt.Errorf("the clock goes from day 0 to day %d", MaxDay)
	}
	s := &w.settings
	s.Jumped += math.Abs(in.Seconds - w.Clock())
	s.ClockBase, s.ClockTick = in.Seconds, s.Tick
	w.Stir()
	return nil
}

// SetTime moves the clock, either way, within the current day.
type SetTime struct{ Hour float64 }

func (in SetTime) apply(w *World) error {
	if !(in.Hour >= 0 && in.Hour <= 24) {
		return fmt.Errorf("an hour is from 0 to 24, not %v", in.Hour)
	}
	return SetClock{w.midnight() + float64(in.Hour*secondsPerHour)}.apply(w)
}

// SetDay moves the clock, either way, to the same time of another day.
type SetDay struct{ Day int }

func (in SetDay) apply(w *World) error {
	return SetClock{w.Clock() - w.midnight() + float64(float64(in.Day)*secondsPerDay)}.apply(w)
}
