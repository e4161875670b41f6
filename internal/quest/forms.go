package quest

import (
	"github.com/throng/throng/internal/form"
	"github.com/throng/throng/internal/jsondoc"
)

// Forms describes a file of quests and dialogue.
func Forms(b *form.Book) {
	text := form.Plain(jsondoc.String)
	b.Define("quests", form.Of[bookFile](b))
	b.Define("quest", form.Of[questFile](b))
	b.Define("quest kind", form.OneOf("main", "side"))
	b.Define("speaker", form.Of[speakerFile](b))
	b.Define("named dialogue", form.Of[dialogueFile](b))
	b.Define("typewriter", form.Of[Typewriter](b))
	b.Define("words", form.Of[Words](b))
	b.Define("place", form.Either(form.ID("location"), form.Of[[3]float64](b)))
	b.Define("dialogue", form.Either(text, form.Of[entryFile](b), form.List(b.Named("dialogue"))))
	b.Define("choice", form.Either(text, form.Of[choiceFile](b)))
	b.Define("quest condition", form.Either(form.ID("flag"), form.Of[conditionFile](b), form.List(b.Named("quest condition"))))
	b.Define("own quest", form.Either(text, form.Plain(jsondoc.Bool)))
	form.Set[stack](b, form.Either(form.ID("item"), form.Of[stackFile](b)))
}
