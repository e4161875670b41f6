package art

import "github.com/throng/throng/internal/form"

// Forms describes art.json and sign-offs.
func Forms(b *form.Book) {
	b.Define("art", form.Of[artFile](b))
	b.Define("sign-off", form.Of[signoffFile](b))
	b.Define("outfit", form.OneOf(Outfits...))
	b.Define("signable", form.OneOf(Signable...))
	b.Define("gesture", form.Suchlike(Gestures...))
}
