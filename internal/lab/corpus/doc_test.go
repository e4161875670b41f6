// Package corpus_test runs the base game's roles, and those of real mods, where they lie.
// It is skipped unless THRONG_SHARED names the folder that holds them.
package corpus_test
