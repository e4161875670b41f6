package cli

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesEscapes asks the console to read colour codes, which older ones would print.
func takesEscapes(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
