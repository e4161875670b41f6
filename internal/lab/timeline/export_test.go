package timeline

// TextWidth is the room that the SVG allows a text.
func TextWidth(text string, size int, bold bool) int { return font{size: size, bold: bold}.width(text) }
