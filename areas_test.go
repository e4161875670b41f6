package throng_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/throng/throng"
)

func TestOpenAreas(t *testing.T) {
	content, err := throng.Load("packs/valley")
	if err != nil {
		t.Fatal(err)
	}
	if areas := content.Areas(); !slices.Contains(areas, "dew_meadow") || !slices.Contains(areas, "kharuun") {
		t.Errorf("the areas are %q", areas)
	}
	w, err := content.NewWorld(throng.Config{Map: "Valley"})
	if err != nil {
		t.Fatal(err)
	}
	if err := w.Feed(throng.OpenAreas{Areas: []string{"nowhere"}}); !errors.Is(err, throng.ErrNotFound) {
		t.Errorf("got %v", err)
	}
	if err := w.Feed(throng.OpenAreas{Areas: []string{"dew_*"}}); err != nil {
		t.Fatal(err)
	}
	if len(w.Step()) == 0 {
		t.Error("nobody came")
	}
}
