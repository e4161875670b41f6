package pack

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Game is the name that stands for the installed game's assets among the bases.
const Game = "game"

// FindGame returns the path of the installed game's Assets.zip. The variable
// THRONG_GAME overrides the search.
func FindGame() (string, error) {
	if place := os.Getenv("THRONG_GAME"); place != "" {
		return place, nil
	}
	var folders []string
	if config, err := os.UserConfigDir(); err == nil { // AppData\Roaming, or Library/Application Support
		folders = append(folders, config)
	}
	if data := os.Getenv("XDG_DATA_HOME"); data != "" {
		folders = append(folders, data)
	}
	if home, err := os.UserHomeDir(); err == nil {
		folders = append(folders, filepath.Join(home, ".local", "share"),
			filepath.Join(home, ".var", "app", "com.hypixel.HytaleLauncher", "data"))
	}
	var tried []string
	for _, folder := range folders {
		place := filepath.Join(folder, "Hytale", "install", "release", "package", "game", "latest", "Assets.zip")
		if _, err := os.Stat(place); err == nil {
			return place, nil
		}
		tried = append(tried, place)
	}
	return "", fmt.Errorf("the game's Assets.zip was not found; give its path as the base, or in THRONG_GAME. Looked for:\n  %s",
		strings.Join(tried, "\n  "))
}
